#include "render/stage_grid.h"

#include <algorithm>
#include <functional>
#include <glm/common.hpp>

namespace whorl {

StageGrid::StageGrid(glm::vec2 stage, float side)
    : side_(side),
      corners_(glm::ivec2(glm::ceil(stage / side)) + 1),
      values_(static_cast<std::size_t>(corners_.x) * corners_.y) {}

StageGrid StageGrid::of_wipes(const View& view) {
  if (view.wipes.empty()) return {};
  const float side = view.wipe_side;
  StageGrid grid(view.camera.stage, side);
  for (const Wipe& wipe : view.wipes) {
    grid.corner_near(wipe.top_left) = from_half(wipe.top);
    grid.corner_near(wipe.top_left + glm::vec2(side, 0)) = from_half(wipe.top >> 16);
    grid.corner_near(wipe.top_left + glm::vec2(0, side)) = from_half(wipe.bottom);
    grid.corner_near(wipe.top_left + side) = from_half(wipe.bottom >> 16);
  }
  return grid;
}

float& StageGrid::corner_near(glm::vec2 place) {
  const glm::ivec2 corner(glm::clamp(place / side_ + 0.5f, glm::vec2(0), glm::vec2(corners_ - 1)));
  return values_[static_cast<std::size_t>(corner.y) * corners_.x + corner.x];
}

float StageGrid::at(glm::vec2 place) const {
  if (values_.empty()) return 0;
  const glm::vec2 on_grid = glm::clamp(place / side_, glm::vec2(0), glm::vec2(corners_) - 1.001f);
  const glm::ivec2 cell(on_grid);
  const glm::vec2 share = on_grid - glm::vec2(cell);
  const auto along_row = [&](int y) {
    const std::size_t left = static_cast<std::size_t>(y) * corners_.x + cell.x;
    return glm::mix(values_[left], values_[left + 1], share.x);
  };
  return glm::mix(along_row(cell.y), along_row(cell.y + 1), share.y);
}

void StageGrid::add(const StageGrid& other) {
  if (values_.empty()) {
    *this = other;
  } else if (other.corners_ == corners_) {
    std::ranges::transform(values_, other.values_, values_.begin(), std::plus());
  }
}

}  // namespace whorl
