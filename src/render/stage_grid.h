#pragma once

#include <vector>

#include "core/draw_list.h"

namespace whorl {

/// A number at each corner of a grid of squares, laid over the stage from its top left. An empty grid is 0 everywhere.
class StageGrid {
 public:
  StageGrid() = default;
  StageGrid(glm::vec2 stage, float side);
  /// How far a view's wipes fade the flat trails during its tick, in factors of e. The wipes are squares of one grid.
  static StageGrid of_wipes(const View& view);

  /// The grid must not be empty.
  float& corner_near(glm::vec2 place);
  /// Bilinear, as in shaders/wipe.vert.
  [[nodiscard]] float at(glm::vec2 place) const;
  /// Either may be empty. Otherwise they must have the same squares.
  void add(const StageGrid& other);

 private:
  float side_ = 1;
  glm::ivec2 corners_{0};
  std::vector<float> values_;
};

}  // namespace whorl
