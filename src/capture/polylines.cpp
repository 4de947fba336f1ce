#include "capture/polylines.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "render/spline.h"

namespace whorl {
namespace {

/// A point of a line, its distance along it, and the derivatives of the steps that arrive at it and leave it.
struct Knot {
  glm::vec2 place{0};
  float along = 0;
  glm::vec2 arriving{0}, leaving{0};
  bool corner = false;
};

/// Points nearer together than `least_step` are left out, since the direction between them is mostly rounding.
std::vector<Knot> knots_of(const Polyline& line, float least_step) {
  std::vector<Knot> knots{{line.front()}};
  for (const glm::vec2& point : line) {
    const bool last = &point == &line.back();
    if (last && knots.size() > 1 && glm::distance(point, knots.back().place) < least_step) knots.pop_back();
    const float step = glm::distance(point, knots.back().place);
    if (step >= least_step || last) knots.push_back({point, knots.back().along + step});
  }
  const std::size_t last = knots.size() - 1;
  const auto step_to = [&](std::size_t i) { return knots[i].place - knots[i - 1].place; };
  knots[0].leaving = knots[1].arriving = step_to(1);
  for (std::size_t i = 1; i < last; ++i) {
    knots[i].arriving = slope_beside(step_to(i), step_to(i + 1));
    knots[i].leaving = slope_beside(step_to(i + 1), step_to(i));
    knots[i].corner = is_corner(step_to(i), step_to(i + 1));
  }
  knots[0].leaving = mirrored_slope(knots[1].arriving, step_to(1));
  knots[last].arriving = mirrored_slope(knots[last - 1].leaving, step_to(last));
  return knots;
}

Cubic<glm::vec2> curve_over(const Knot& from, const Knot& to, bool neighbours) {
  const auto slope = [&](glm::vec2 own) { return neighbours ? own : direction_of(own) * (to.along - from.along); };
  return Cubic<glm::vec2>::between(from.place, slope(from.leaving), slope(to.arriving), to.place);
}

}  // namespace

std::vector<Polyline> clipped(const Polyline& line, glm::vec2 low, glm::vec2 high) {
  std::vector<Polyline> stretches;
  bool inside = false;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const glm::vec2 from = line[i - 1], span = line[i] - from;
    float enters = 0, leaves = 1;
    for (int axis = 0; axis < 2; ++axis) {
      if (span[axis] == 0) {
        if (from[axis] < low[axis] || from[axis] > high[axis]) leaves = -1;
        continue;
      }
      const float one = (low[axis] - from[axis]) / span[axis], other = (high[axis] - from[axis]) / span[axis];
      enters = std::max(enters, std::min(one, other));
      leaves = std::min(leaves, std::max(one, other));
    }
    if (enters < leaves) {
      if (!inside) stretches.push_back({glm::clamp(from + span * enters, low, high)});
      stretches.back().push_back(glm::clamp(from + span * leaves, low, high));
    }
    inside = enters < leaves && leaves == 1;
  }
  return stretches;
}

// As Douglas and Peucker (1973) simplify a line, with a cubic in place of each chord: one that strays too far is split
// at the point where it strays most.
std::vector<glm::vec2> fitted_curve(const Polyline& line, float tolerance) {
  const std::vector<Knot> knots = knots_of(line, 5 * tolerance);
  std::vector<glm::vec2> points{line.front()};
  std::size_t from = 0;
  for (std::vector<std::size_t> ends{knots.size() - 1}; !ends.empty();) {
    const Knot &first = knots[from], &last = knots[ends.back()];
    const Cubic<glm::vec2> curve = curve_over(first, last, ends.back() == from + 1);
    std::size_t split = from;
    float farthest = tolerance;
    for (std::size_t i = from + 1; i < ends.back(); ++i) {
      if (knots[i].corner) {
        split = i;
        break;
      }
      const glm::vec2 miss = knots[i].place - curve.at((knots[i].along - first.along) / (last.along - first.along));
      const glm::vec2 way = direction_of(knots[i].leaving);
      // A miss along the line matters little: the curve passes the point a moment sooner or later.
      const float aside = std::abs(miss.x * way.y - miss.y * way.x) + 0.05f * std::abs(glm::dot(miss, way));
      if (aside <= farthest) continue;
      farthest = aside;
      split = i;
    }
    if (split != from) {
      ends.push_back(split);
      continue;
    }
    points.insert(points.end(), {curve.leaving, curve.arriving, curve.to});
    from = ends.back();
    ends.pop_back();
  }
  return points;
}

float length_of(const Polyline& line) {
  float length = 0;
  for (std::size_t i = 1; i < line.size(); ++i) length += glm::distance(line[i - 1], line[i]);
  return length;
}

}  // namespace whorl
