#include "core/colour.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <glm/common.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "core/text.h"

namespace whorl {
namespace {

// Linear sRGB to cone responses, a row of the published matrix in each column. OKLab is a linear map of their cube
// roots, so blending those is blending in OKLab.
const glm::mat3 kToCones(0.4122214708f, 0.5363325363f, 0.0514459929f, 0.2119034982f, 0.6806995451f, 0.1073969566f,
                         0.0883024619f, 0.2817188376f, 0.6299787005f);

glm::vec3 cone_roots(Colour colour) {
  const glm::vec3 cones = colour.linear() * kToCones;
  return {std::cbrt(cones.x), std::cbrt(cones.y), std::cbrt(cones.z)};
}

}  // namespace

glm::vec3 Colour::srgb() const { return glm::vec3(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255) / 255.0f; }

glm::vec3 Colour::linear() const {
  glm::vec3 c = srgb();
  for (int i = 0; i < 3; ++i) c[i] = c[i] <= 0.04045f ? c[i] / 12.92f : std::pow((c[i] + 0.055f) / 1.055f, 2.4f);
  return c;
}

std::string Colour::text() const { return fmt::format("#{:06x}", rgb); }

Colour Colour::from_srgb(glm::vec3 srgb) {
  const glm::uvec3 levels(glm::round(glm::clamp(srgb, 0.0f, 1.0f) * 255.0f));
  return {levels.x << 16 | levels.y << 8 | levels.z};
}

std::optional<Colour> Colour::parse(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('#')) text.remove_prefix(1);
  const std::string digits =
      text.size() == 3 ? std::string{text[0], text[0], text[1], text[1], text[2], text[2]} : std::string(text);
  Colour colour;
  const char* end = digits.data() + digits.size();
  if (digits.size() != 6 || std::from_chars(digits.data(), end, colour.rgb, 16).ptr != end) return std::nullopt;
  return colour;
}

glm::vec3 linear_to_srgb(glm::vec3 linear) {
  glm::vec3 c = linear;
  for (int i = 0; i < 3; ++i) c[i] = c[i] <= 0.0031308f ? c[i] * 12.92f : 1.055f * std::pow(c[i], 1 / 2.4f) - 0.055f;
  return c;
}

glm::vec3 blend_stops(std::span<const Colour> stops, float position) {
  const float along = std::clamp(position, 0.0f, 1.0f) * static_cast<float>(stops.size() - 1);
  const std::size_t first = std::min(static_cast<std::size_t>(along), stops.size() - 2);
  const glm::vec3 roots =
      glm::mix(cone_roots(stops[first]), cone_roots(stops[first + 1]), along - static_cast<float>(first));
  static const glm::mat3 from_cones = glm::inverse(kToCones);
  return glm::max((roots * roots * roots) * from_cones, 0.0f);
}

}  // namespace whorl
