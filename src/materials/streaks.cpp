#include "materials/streaks.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/portable_math.h"
#include "core/random.h"
#include "core/units.h"
#include "shapes/obstacles.h"

namespace whorl {
namespace {

constexpr int kMostRakeLines = 512;
constexpr int kWandThreads = 15;
/// Half the wand's width, and the length of drag over which its bow swings round.
constexpr float kWandReach = 42, kWandTurning = 6;
constexpr float kLeastMove = 1e-3f;
/// Dye that has left the stage may be whirled back from this far out.
constexpr float kStreakMargin = 110;

StreakFlow flow_of(const StreakParams& params, const StreakScene& scene) {
  return {scene.velocity, scene.obstacles, glm::vec2(-kStreakMargin), scene.stage + kStreakMargin, params.lifetime};
}

/// The middle of one of `count` equal parts of -1 to 1.
float part_middle(int index, int count) { return static_cast<float>(2 * index + 1) / static_cast<float>(count) - 1; }

void declare_nozzles(ParamTable& table, StreakParams& p) {
  table.add("streaks.nozzles", p.nozzles).range(0, 128).primary().help("Nozzles in each row.");
  table.add("streaks.threads", p.threads).range(1, 12).help("Lines side by side from each nozzle; 512 at most in all.");
  table.add("streaks.spread", p.spread)
      .range(0, 1)
      .shown_if([&p] { return p.threads > 1; })
      .help("The share of the way to the next nozzle that those threads fill.");
  table.add("streaks.rim", p.rim).label("Nozzles on a stone").range(0, 24).help("Nozzles around each obstacle.");
  table.add("streaks.lifetime", p.lifetime).range(0.5, 30).unit("s").help("How long dye lasts.");
  table.add("streaks.points", p.points)
      .range(2000, 400'000)
      .logarithmic()
      .help("The most points in all the lines. As they run short, curves coarsen and thin dye fades sooner.");
}

void declare_streak_look(ParamTable& table, StreakLook& p) {
  table.add("streaks.width", p.width)
      .label("Line width")
      .range(0.2, 30)
      .logarithmic()
      .unit("units")
      .primary()
      .help("A line's width at its nozzle.");
  table.add("streaks.brightness", p.brightness).range(0.02, 10).logarithmic().help("How strong the dye is.");
  table.add("streaks.thinning", p.thinning)
      .range(0, 1)
      .help("How much a line narrows as it stretches. At 1 it keeps its area, as real dye does.");
  table.add("streaks.blur", p.blur).range(0, 4).help("How much wider and softer a line grows as it ages.");
  table.add("streaks.colour_range", p.colour_range)
      .range(-4, 4)
      .help("How much of the palette a row of nozzles spans. A negative range runs backward.");
  table.add("streaks.focus", p.focus).range(0, 1).help("Dims the lines toward the ends of a row.");
  table.add("streaks.flicker", p.flicker)
      .range(0, 1)
      .help("How much each nozzle's strength wavers. It shows the motion even where the lines stand still.");
}

/// The largest half width that a ribbon may have, `length` along from where it is `radius`. Widening slowly keeps the
/// tip of a fold, or a short scrap of line, from showing as a bead.
float max_radius_after(float radius, float length) { return radius + (0.004f + 0.035f * radius) * length; }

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
    if (&before != &point) radius = std::min(radius, max_radius_after(sprites.back().radius, before.length));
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
    if (line[i - 1].joined())
      radius = std::min(radius, max_radius_after(sprites[first + i].radius, line[i - 1].length));
  }
}

}  // namespace

void declare_streaks(ParamTable& table, StreakParams& params) {
  table.add("streaks.on", params.on)
      .label("Streaklines")
      .help("Unbroken lines of dye from fixed nozzles, as in a wind tunnel. A drag draws more.");
  table.shown_if([&params] { return params.on; },
                 [&] {
                   declare_nozzles(table, params);
                   table.draws_only([&] { declare_streak_look(table, params.look); });
                 });
}

void Streaks::retune(const StreakParams& params, const StreakScene& scene) {
  const glm::ivec4 layout(scene.rakes.size(), params.nozzles, params.threads, params.rim);
  if (params.on && layout == layout_) return;
  *this = {};
  if (!params.on) return;
  layout_ = layout;
  obstacles_ = scene.obstacles.size();
  place_nozzles(params, scene, {});
  lines_.fill(nozzles_, flow_of(params, scene), params.points);
}

void Streaks::step(const StreakParams& params, const StreakScene& scene, const Pointers& pointers, float ticks) {
  if (!params.on) return;
  seconds_ += ticks * kTickSeconds;
  place_nozzles(params, scene, pointers);
  lines_.step(nozzles_, flow_of(params, scene), params.points, ticks);
}

void Streaks::add(glm::vec2 position, bool open, const Source& source) {
  sources_.resize(std::max(sources_.size(), nozzles_.size() + 1));
  sources_[nozzles_.size()] = source;
  nozzles_.push_back({position, open});
}

void Streaks::place_wand(Wand& wand, const Pointer& pointer) {
  const float moved = glm::length(pointer.motion());
  const bool starts = !wand.drawing;
  wand.drawing = pointer.down && (wand.drawing || moved > kLeastMove);
  if (wand.drawing && moved > kLeastMove) {
    const glm::vec2 heading = pointer.motion() / moved;
    // Either end may lead, so that a drag which turns back does not twist the wand.
    glm::vec2 across(-heading.y, heading.x);
    if (glm::dot(across, wand.across) < 0) across = -across;
    wand.across = starts ? across : glm::normalize(glm::mix(wand.across, across, moved / (moved + kWandReach)));
    // It bows backward at first, so that a stroke is round at both ends.
    wand.bow = starts ? -heading : glm::mix(wand.bow, heading, moved / (moved + kWandTurning));
  }
  for (int i = 0; i < kWandThreads; ++i) {
    const float along = part_middle(i, kWandThreads);
    const glm::vec2 out = wand.across * along + wand.bow * std::sqrt(1 - along * along);
    add((starts ? pointer.previous : pointer.position) + out * kWandReach, wand.drawing,
        {.kind = Source::Kind::kWand, .along = along});
  }
}

void Streaks::place_nozzles(const StreakParams& params, const StreakScene& scene, const Pointers& pointers) {
  nozzles_.clear();
  place_wand(wands_[0], pointers[0]);
  for (std::size_t index = 0; index < scene.rakes.size(); ++index) {
    const Rake& rake = scene.rakes[index];
    const int nozzles =
        std::min(params.nozzles, kMostRakeLines / params.threads / static_cast<int>(scene.rakes.size()));
    for (int i = 0; i < nozzles * params.threads; ++i) {
      const float aside = part_middle(i % params.threads, params.threads);
      const float along =
          part_middle(i / params.threads, nozzles) + aside * params.spread / static_cast<float>(nozzles);
      add(glm::mix(rake.from, rake.to, 0.5f + 0.5f * along), true, {.rake = index, .along = along, .aside = aside});
    }
  }

  const int first_rim = static_cast<int>(nozzles_.size());
  // When an obstacle comes or goes, the others' lines may change index, so every rim's nozzles close for a tick.
  const bool same_obstacles = scene.obstacles.size() == obstacles_;
  obstacles_ = scene.obstacles.size();
  const glm::vec2 row = scene.rakes.empty() ? glm::vec2(0, 1) : scene.rakes[0].to - scene.rakes[0].from;
  for (const Shape& obstacle : scene.obstacles) {
    for (int i = 0; i < params.rim; ++i) {
      const float angle = kPi * part_middle(i, params.rim);
      const glm::vec2 out(portable::cos(angle), portable::sin(angle));
      glm::vec2 nozzle = obstacle.centre + out * (obstacle.radius + 3);
      for (int step = 0; obstacle.figure && step < 8; ++step)
        nozzle -= obstacle.normal(nozzle) * (obstacle.distance(nozzle) - 3);
      add(nozzle, same_obstacles, {.kind = Source::Kind::kRim, .along = glm::dot(out, row) < 0 ? -1.0f : 1.0f});
    }
  }

  // A line belongs to the nozzle with its index, so the other wands start past all that obstacles could need.
  const int first_wand = first_rim + (kMostObstacles + kMostPointers) * params.rim;
  for (int i = 1; i < kMostPointers; ++i) {
    if (!pointers[i].down && !wands_[i].drawing) continue;
    nozzles_.resize(first_wand + (i - 1) * kWandThreads, {.open = false});
    place_wand(wands_[i], pointers[i]);
  }
}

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
