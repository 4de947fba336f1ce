#pragma once

#include <glm/vec2.hpp>

namespace whorl {

/// A zoom and a pan of all that lies on a flat stage.
struct StageShift {
  double scale = 1;
  glm::dvec2 offset{0};

  [[nodiscard]] bool moves() const { return scale != 1 || offset != glm::dvec2(0); }
  /// Where a point goes, and where one came from.
  [[nodiscard]] glm::vec2 to(glm::vec2 point) const { return scale * glm::dvec2(point) + offset; }
  [[nodiscard]] glm::vec2 from(glm::vec2 point) const { return (glm::dvec2(point) - offset) / scale; }
};

}  // namespace whorl
