#include "core/colour.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "core/colour_text.h"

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

const std::array<float, 256>& linear_levels() {
  static const std::array<float, 256> table = [] {
    std::array<float, 256> lights{};
    for (int level = 0; level < 256; ++level) {
      const float c = static_cast<float>(level) / 255;
      lights[level] = c <= 0.04045f ? c / 12.92f : std::pow((c + 0.055f) / 1.055f, 2.4f);
    }
    return lights;
  }();
  return table;
}

glm::vec3 Colour::srgb() const { return glm::vec3(levels()) / 255.0f; }

glm::vec3 Colour::linear() const {
  const auto& light = linear_levels();
  return {light[levels().r], light[levels().g], light[levels().b]};
}

std::string Colour::text() const { return fmt::format("#{:06x}", rgb); }

Colour Colour::from_srgb(glm::vec3 srgb) { return from_levels(glm::round(glm::clamp(srgb, 0.0f, 1.0f) * 255.0f)); }

std::optional<Colour> Colour::parse(std::string_view text) {
  const auto colours = colours_in_text(text);
  return colours && colours->size() == 1 ? std::optional(colours->front()) : std::nullopt;
}

std::string stops_text(const Stops& stops) {
  std::string text;
  for (const Colour colour : stops.items()) text += (text.empty() ? "" : ",") + colour.text();
  return text;
}

std::optional<Stops> parse_stops(std::string_view text) {
  const auto colours = colours_in_text(text);
  Stops stops;
  if (!colours || !std::ranges::all_of(*colours, [&](Colour colour) { return stops.add(colour); })) return std::nullopt;
  return stops;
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
