#pragma once

#include <algorithm>
#include <glm/geometric.hpp>

// A smooth curve through the places of a trail, one cubic from each place to the next. `Point` is a glm vector.
namespace whorl {

/// A cubic Bézier curve.
template <typename Point>
struct Cubic {
  Point from{0}, leaving{0}, arriving{0}, to{0};

  /// The cubic Hermite curve with these derivatives at its ends.
  static Cubic between(Point from, Point start_slope, Point end_slope, Point to) {
    return {from, from + start_slope / 3.0f, to - end_slope / 3.0f, to};
  }
  [[nodiscard]] Point at(float t) const {
    const float s = 1 - t;
    return from * (s * s * s) + leaving * (3 * s * s * t) + arriving * (3 * s * t * t) + to * (t * t * t);
  }
};

template <typename Point>
Point direction_of(Point step) {
  return step / std::max(glm::length(step), 1e-12f);
}

/// True if a path turns so sharply between two steps that it has bounced, and has a corner.
template <typename Point>
bool is_corner(Point step, Point next) {
  return glm::dot(direction_of(step), direction_of(next)) < -0.2f;
}

/// The derivative where a step meets a neighbouring one, which halves the angle between them. Beside a much shorter
/// step it is short too, or the long one would bulge. At a corner, or with no neighbour, it is the step itself.
template <typename Point>
Point slope_beside(Point step, Point neighbour) {
  if (neighbour == Point(0) || is_corner(step, neighbour)) return step;
  return direction_of(direction_of(step) + direction_of(neighbour)) *
         std::min(glm::length(step), 2 * glm::length(neighbour));
}

/// The derivative at a step's other end, if the step is an arc of a circle.
template <typename Point>
Point mirrored_slope(Point slope, Point step) {
  const Point along = direction_of(step);
  return along * (2 * glm::dot(slope, along)) - slope;
}

}  // namespace whorl
