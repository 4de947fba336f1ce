#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/random.h"
#include "materials/streaks.h"

namespace whorl {
namespace {

/// The most that a ribbon's half width may be, this far along from where it is `radius`. It swells so slowly from a
/// hair that the tip of a fold, or a short scrap of line, never shows as a bead.
float swollen(float radius, float length) { return radius + (0.004f + 0.035f * radius) * length; }

struct RibbonStyle {
  float radius = 1, alpha = 1, hue = 0.5f;
  /// The share of its width that it has at an end, while that is fresh.
  float tip = 0.25f;
  /// Its nozzle's strength goes through this many waves a second, and is now this far through one.
  float rate = 0, phase = 0;
};

/// One sprite for each point of a line.
void add_ribbon(std::span<const Streaklines::Point> line, const RibbonStyle& style, const StreakParams& params,
                float thinnest, std::vector<PackedSprite>& sprites) {
  const StreakLook& look = params.look;
  const std::size_t first = sprites.size();
  for (std::size_t i = 0; i < line.size(); ++i) {
    const Streaklines::Point& point = line[i];
    const Streaklines::Point& before = i > 0 && line[i - 1].joined() ? line[i - 1] : point;
    const Streaklines::Point& after = point.joined() ? point : before;
    const float length = before.length + after.length;
    const float thickness = std::min((before.dye + after.dye) / length, 1.7f);
    const float lived = std::min(point.age / params.lifetime, 1.0f);
    const float blurred = 1 + look.blur * lived;
    float radius = style.radius * std::pow(thickness, look.thinning) * blurred;
    // A ribbon that is wider than its bend would fold over itself.
    const float bend = length / (glm::distance(before.tangent, line[point.joined() ? i + 1 : i].tangent) + 1e-6f);
    radius = std::min(radius, 0.3f + 0.7f * bend);
    if (&before == &after) radius *= style.tip * std::max(1 - point.age, 0.0f);
    const float wave = glm::smoothstep(0.0f, 0.5f, std::abs(glm::fract(style.phase - style.rate * point.age) - 0.5f));
    const float strength = (1 + look.flicker * (2 * wave - 1)) * std::min(bend, 1.0f) / blurred;
    if (&before != &point) radius = std::min(radius, swollen(sprites.back().radius, before.length));
    sprites.emplace_back(Sprite{.position = {point.position, 0},
                                .motion = {point.motion, 0},
                                .radius = radius,
                                .alpha = style.alpha * strength * glm::smoothstep(1.0f, 0.6f, lived) *
                                         glm::smoothstep(thinnest, 4 * thinnest, thickness),
                                .angle = std::atan2(point.tangent.y, point.tangent.x),
                                .hue = style.hue,
                                .shade = 1 - 0.7f / blurred,
                                .variant = point.joined() ? 1U : 0U});
  }
  for (std::size_t i = line.size(); i-- > 1;) {
    float& radius = sprites[first + i - 1].radius;
    if (line[i - 1].joined()) radius = std::min(radius, swollen(sprites[first + i].radius, line[i - 1].length));
  }
}

}  // namespace

void Streaks::paint(const StreakParams& params, FunctionRef<float(std::size_t rake)> hue_of, View& view) const {
  if (!params.on) return;
  const StreakLook& look = params.look;
  Layer& layer = view.add_layer({.shape = "ribbon", .additive = true});
  layer.sprites.reserve(params.points);
  for (std::size_t index = 0; index < lines_.lines(); ++index) {
    const Source& source = sources_[index];
    // No two nozzles are quite alike.
    const Random random(0x57e4, static_cast<std::uint32_t>(index));
    const float own = random.between(0, 0.7f, 1.3f), rate = random.between(1, 0.2f, 0.45f);
    RibbonStyle style{.radius = look.width / 2 * own,
                      .alpha = look.brightness,
                      .rate = rate,
                      .phase = static_cast<float>(glm::fract(rate * seconds_ + random.unit(2)))};
    if (source.kind == Source::Kind::kWand) {
      style.radius = 1.2f + 0.4f * own;
      style.alpha *= 0.8f;
      style.tip = 0.7f;
      style.hue = 0.55f + 0.4f * source.along;
    } else if (source.kind == Source::Kind::kRim) {
      style.radius *= 0.9f;
      style.hue = 0.5f + std::copysign(0.4f * own, look.colour_range) * source.along;
    } else {
      const float kept = glm::mix(1.0f, 1 / (1 + 60 * source.along * source.along), look.focus);
      style.radius *= std::sqrt(kept) * (1 - 0.75f * std::abs(source.aside));
      style.alpha *= std::pow(kept, 0.7f);
      style.hue = hue_of(source.rake) + 0.5f * source.along * look.colour_range;
    }
    add_ribbon(lines_.line(index), style, params, lines_.thinnest(), layer.sprites);
  }
}

}  // namespace whorl
