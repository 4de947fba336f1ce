#include "capture/pen_order.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

namespace whorl {
namespace {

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
