#pragma once

#include <cstdint>
#include <vector>

#include "shapes/distance_field.h"

namespace whorl {

/// What any shape comes down to: a picture whose alpha is its outline, with what the simulation needs of it. Lengths
/// are in units of its longer side, from its middle. All of it follows from the picture, to the same bits everywhere.
struct Figure {
  /// A place where material is born.
  struct Spot {
    glm::vec2 place;
    Colour colour;
  };
  static constexpr std::size_t kMostSpots = 1 << 16;

  /// The picture must not be clear all over.
  explicit Figure(Image cut);

  /// The pixel at a point, or null outside the picture.
  [[nodiscard]] const std::uint8_t* pixel_at(glm::vec2 point) const {
    const float x = (point.x + half.x) * pixels_per_unit, y = (point.y + half.y) * pixels_per_unit;
    const bool within =
        x >= 0 && y >= 0 && x < static_cast<float>(picture.size.width) && y < static_cast<float>(picture.size.height);
    return within ? picture.pixel(static_cast<int>(x), static_cast<int>(y)) : nullptr;
  }
  /// Its place along a palette: in order of lightness, or for a figure of one colour, along its longer side.
  [[nodiscard]] float hue_at(glm::vec2 point, Colour colour) const;
  /// Its index in `colours`.
  [[nodiscard]] int nearest_colour(Colour colour) const;
  [[nodiscard]] bool plain() const { return colours.count < 2; }
  /// It fills its frame, with many colours.
  [[nodiscard]] bool is_photo() const { return area > 0.97f * 4 * half.x * half.y && colours.count > 2; }
  [[nodiscard]] bool upright() const { return half.y > half.x; }

  Image picture;
  float pixels_per_unit;
  glm::vec2 half;
  DistanceField distances;
  /// Dark to light.
  Stops colours;
  /// Any prefix of this list is evenly spread over the figure.
  std::vector<Spot> spots;
  float area = 0;
};

/// Up to six colours that a picture is mostly made of, dark to light. A flat colour comes out exactly.
Stops main_colours(const Image& picture);

}  // namespace whorl
