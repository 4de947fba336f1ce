#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace whorl {

/// An sRGB colour as people write it: 0xrrggbb.
struct Colour {
  std::uint32_t rgb = 0;

  [[nodiscard]] glm::vec3 srgb() const;
  [[nodiscard]] glm::vec3 linear() const;
  [[nodiscard]] std::string text() const;
  static Colour from_srgb(glm::vec3 srgb);
  /// Reads "#rrggbb" or "#rgb", with or without the "#".
  static std::optional<Colour> parse(std::string_view text);
  friend bool operator==(Colour, Colour) = default;
};

glm::vec3 linear_to_srgb(glm::vec3 linear);

/// The linear colour at `position` (0 to 1) along evenly spaced stops, blended in OKLab (Ottosson 2020).
glm::vec3 blend_stops(std::span<const Colour> stops, float position);

}  // namespace whorl
