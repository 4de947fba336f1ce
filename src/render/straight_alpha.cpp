#include "render/straight_alpha.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include "core/parallel.h"

namespace whorl {
namespace {

/// A darker colour gives no light to speak of.
constexpr float kDarkestPeak = 0.1f;
/// In dim light sRGB's curve takes up to this much more from the weaker channels, which turns orange to red. That much
/// is put back.
constexpr float kToe = 12.0f / 255;

float peak_of(glm::vec3 colour) { return std::max({colour.r, colour.g, colour.b}); }

/// The colour that a pixel is a dimmed copy of, and as alpha, how sure that is. It is a mean over the colours,
/// weighted by the inverse fourth power of their distance in hue and saturation, so a blend of two colours has no seam.
glm::vec4 undimmed(glm::vec3 pixel, std::span<const glm::vec3> colours) {
  const glm::vec3 tint = pixel / peak_of(pixel);
  glm::vec4 sum(0);
  float nearest = 1;
  for (const glm::vec3 colour : colours) {
    const glm::vec3 apart = colour / peak_of(colour) - tint;
    const float squared = glm::dot(apart, apart) + 1e-3f;
    sum += glm::vec4(colour, 1) / (squared * squared);
    nearest = std::min(nearest, squared);
  }
  return {glm::vec3(sum) / sum.a, 1 - glm::smoothstep(0.1f, 0.3f, nearest)};
}

}  // namespace

std::vector<Colour> users_colours(const Look& look) {
  // Ink covers the paper, so its alpha is already the true one.
  if (look.ink()) return {};
  std::vector<Colour> colours(look.colours.items().begin(), look.colours.items().end());
  colours.insert(colours.end(), look.picture_colours.items().begin(), look.picture_colours.items().end());
  return colours;
}

void straighten_alpha(Image& picture, std::span<const Colour> colours) {
  std::vector<glm::vec3> lights;
  for (const Colour colour : colours) {
    if (peak_of(colour.srgb()) >= kDarkestPeak) lights.push_back(colour.srgb());
  }
  const float levels = picture.fine.empty() ? 255 : 65535;
  parallel_for(picture.pixels(), 1 << 14, [&](std::size_t begin, std::size_t end) {
    for (std::size_t pixel = begin; pixel < end; ++pixel) {
      const glm::vec4 value = picture.value(pixel);
      glm::vec3 colour(value);
      float alpha = value.a;
      if (alpha == 0 || alpha == 1 || colour == glm::vec3(0)) continue;
      if (!lights.empty()) {
        const glm::vec4 full = undimmed(colour, lights);
        const float share = peak_of(colour) / peak_of(full);
        alpha = std::clamp(std::round(levels * share) / levels, alpha, 1.0f);
        colour += glm::clamp(glm::vec3(full) * share - colour, -kToe, kToe) * (full.a * (1 - alpha));
      }
      picture.set_value(pixel, {colour / alpha, alpha});
    }
  });
}

}  // namespace whorl
