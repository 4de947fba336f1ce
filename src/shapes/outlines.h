#pragma once

#include <glm/vec2.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.h"

// The shapes that Whorl draws itself. Each is white, with the shape as its alpha, and the same on every system.
namespace whorl {

Image disc_picture();
/// `aspect` is its height over its width.
Image box_picture(float aspect);
/// It points to the left. `thickness` is a share of its length.
Image wing_picture(float thickness, bool cambered = true);

/// A line through the points, filled in if its ends meet.
struct Doodle {
  explicit Doodle(std::span<const glm::vec2> path);
  [[nodiscard]] Image picture() const;

  std::span<const glm::vec2> points;
  bool closed = false;
  /// Half the line's width, and the box that holds it all.
  float pen = 0;
  glm::vec2 low, high;
};

/// Like "0,0 10,5 20,0". Reading throws InputError.
std::string points_text(std::span<const glm::vec2> points);
std::vector<glm::vec2> parse_points(std::string_view text);

}  // namespace whorl
