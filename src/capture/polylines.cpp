#include "capture/polylines.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

#include "render/curves.h"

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

/// The ends of the paths that are still to be drawn, in a grid of about one a cell.
class PathEnds {
 public:
  struct End {
    glm::vec2 place{0};
    std::size_t path = 0;
    bool is_last = false;
  };

  PathEnds(const std::vector<Drawing::Path>& paths, const std::vector<bool>& drawn) : drawn_(&drawn) {
    std::vector<End> ends;
    glm::vec2 high(std::numeric_limits<float>::lowest());
    for (std::size_t i = 0; i < paths.size(); ++i) {
      if (drawn[i]) continue;
      for (const End& end : {End{paths[i].points.front(), i, false}, End{paths[i].points.back(), i, true}}) {
        ends.push_back(end);
        low_ = glm::min(low_, end.place);
        high = glm::max(high, end.place);
      }
    }
    across_ = static_cast<int>(std::sqrt(ends.size())) + 1;
    side_ = std::max({high.x - low_.x, high.y - low_.y, 1.0f}) / static_cast<float>(across_);
    cells_.resize(static_cast<std::size_t>(across_) * across_);
    for (const End& end : ends) cells_[index_of(cell_of(end.place))].push_back(end);
  }

  /// It looks in ever larger rings of cells, until no farther ring could hold a nearer end.
  [[nodiscard]] End nearest(glm::vec2 pen) const {
    const glm::ivec2 middle = cell_of(pen);
    End found;
    float least = std::numeric_limits<float>::infinity();
    for (int ring = 0; ring < across_ && static_cast<float>(ring - 1) * side_ < least; ++ring) {
      for (int y = -ring; y <= ring; ++y) {
        for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
          const glm::ivec2 cell = middle + glm::ivec2(x, y);
          if (cell != glm::clamp(cell, 0, across_ - 1)) continue;
          for (const End& end : cells_[index_of(cell)]) {
            if ((*drawn_)[end.path] || glm::distance(end.place, pen) >= least) continue;
            least = glm::distance(end.place, pen);
            found = end;
          }
        }
      }
    }
    return found;
  }

 private:
  [[nodiscard]] glm::ivec2 cell_of(glm::vec2 place) const {
    return glm::clamp((place - low_) / side_, 0.0f, static_cast<float>(across_ - 1));
  }
  [[nodiscard]] std::size_t index_of(glm::ivec2 cell) const {
    return static_cast<std::size_t>(cell.y) * across_ + cell.x;
  }

  const std::vector<bool>* drawn_;
  glm::vec2 low_{std::numeric_limits<float>::max()};
  float side_ = 1;
  int across_ = 1;
  std::vector<std::vector<End>> cells_;
};

// 2-opt (Croes 1958): draws a run of paths backward wherever that shortens the two lifts at its ends. The cost grows
// with the square of their number, but it is only a sparse drawing that has long lifts.
void untangle(std::vector<Drawing::Path>& paths, glm::vec2 pen) {
  constexpr std::size_t kMostPaths = 2000;
  constexpr int kRounds = 6;
  for (int round = 0; round < kRounds && paths.size() <= kMostPaths; ++round) {
    for (auto first = paths.begin(); first != paths.end(); ++first) {
      const glm::vec2 before = first == paths.begin() ? pen : first[-1].points.back();
      for (auto end = first + 1; end != paths.end(); ++end) {
        const glm::vec2 start = first->points.front(), finish = end[-1].points.back(), after = end->points.front();
        if (glm::distance(before, finish) + glm::distance(start, after) >=
            glm::distance(before, start) + glm::distance(finish, after))
          continue;
        std::reverse(first, end);
        std::for_each(first, end, [](Drawing::Path& path) { std::ranges::reverse(path.points); });
      }
    }
  }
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

glm::vec2 order_for_pen(std::vector<Drawing::Path>& paths, glm::vec2 pen) {
  const glm::vec2 start = pen;
  std::vector<Drawing::Path> ordered;
  std::vector<bool> drawn(paths.size());
  while (ordered.size() < paths.size()) {
    // A new, coarser grid for each half of what is left keeps the search short.
    const PathEnds ends(paths, drawn);
    for (std::size_t left = (paths.size() - ordered.size() + 1) / 2; left > 0; --left) {
      const PathEnds::End next = ends.nearest(pen);
      drawn[next.path] = true;
      std::vector<glm::vec2>& points = ordered.emplace_back(std::move(paths[next.path])).points;
      if (next.is_last) std::ranges::reverse(points);
      pen = points.back();
    }
  }
  paths = std::move(ordered);
  untangle(paths, start);
  return pen;
}

}  // namespace whorl
