#include "core/colour.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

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

glm::vec3 Gradient::at(float position) const {
  if (stops.count == 1) return stops.slots[0].linear();
  if (!banded) return blend_stops(stops.items(), position);
  const auto count = static_cast<float>(stops.count);
  const float place = position * count - 0.5f, whole = std::floor(place);
  return blend_stops(stops.items(), (whole + glm::smoothstep(0.25f, 0.75f, place - whole)) / (count - 1));
}

Gradient Palette::gradient() const {
  Gradient gradient;
  for (const Colour stop : stops) gradient.stops.add(stop);
  return gradient;
}

std::span<const Palette> palettes() {
  static constexpr Palette kPalettes[] = {
      {"aurora", {{{0x5a2bd9}, {0x2a6df4}, {0x14c3dc}, {0x5df2b0}, {0xfff3b0}}}, {0x04050d}},
      {"ember", {{{0x5c1a6e}, {0xc4244f}, {0xf4602a}, {0xffae3d}, {0xfff0c2}}}, {0x0a0506}},
      {"lagoon", {{{0x173fb0}, {0x1283d6}, {0x19c2cf}, {0x8ff0dc}, {0xf2fff6}}}, {0x030b14}},
      {"orchid", {{{0x2f3fe0}, {0x8a3cf0}, {0xe845b8}, {0xff8a7a}, {0xffe0a8}}}, {0x08040f}},
      {"frost", {{{0x4468b8}, {0x7ba2e8}, {0xb4d0fa}, {0xe2eeff}, {0xffffff}}}, {0x060912}},
      {"gold", {{{0x7a3510}, {0xb8661a}, {0xe89e32}, {0xffd27a}, {0xfff6dc}}}, {0x080604}},
      {"ash", {{{0x232a3d}, {0x4a5470}, {0x8f8f9e}, {0xd9c3ae}, {0xfff1dc}}}, {0x07090f}},
      {"autumn", {{{0x8c1f1a}, {0xd1461c}, {0xf08a24}, {0xf5c542}, {0x9fb03a}}}, {0x061418}},
      {"terra", {{{0x0f2a5c}, {0x17708a}, {0x4f9a62}, {0xc9a56a}, {0xf7f2ea}}}, {0x04060c}},
      // Blue to yellow, lighter at every step: it reads in order with any kind of colour blindness.
      {"colour-blind", {{{0x1f47b3}, {0x3f85d9}, {0xa3b1bd}, {0xe8c15a}, {0xfff08a}}}, {0x05070c}},
      {"ink", {{{0x0e1424}, {0x172a52}, {0x24467a}, {0x6b2a3a}, {0xb5341f}}}, {0xf3ecdd}, true},
  };
  return kPalettes;
}

}  // namespace whorl
