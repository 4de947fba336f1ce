#include "modes/smoke/lighting.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace whorl::smoke {
namespace {

constexpr std::size_t kMostCellsFlat = 200;
constexpr std::size_t kMostCellsDeep = 56;

/// A flat plume stands for a round one, into which light also comes from the front. So its shadows reach only this far.
constexpr float kFlatShadowReach = 70;

}  // namespace

void Lighting::begin(glm::vec2 stage, bool deep, glm::vec3 toward_light, float cell) {
  const float span = deep ? 1.4f * stage.y : 1.1f * glm::length(stage);
  side_ = std::clamp(static_cast<std::size_t>(span / cell), std::size_t{8}, deep ? kMostCellsDeep : kMostCellsFlat);
  layer_ = deep ? side_ * side_ : side_;
  cell_ = span / static_cast<float>(side_);
  deep_ = deep;
  middle_ = {stage / 2.0f, 0};
  const glm::vec3 across = glm::normalize(glm::cross(toward_light, {0, 0, 1}));
  to_grid_ = glm::transpose(glm::mat3(across, -toward_light, glm::cross(across, toward_light))) / cell_;
  cells_.assign(layer_ * side_, 0);
  scratch_.resize(cells_.size());
}

template <typename Visit>
void Lighting::for_corners(glm::vec3 position, const Visit& visit) const {
  const auto last = static_cast<float>(side_ - 1);
  glm::vec3 at = to_grid_ * (position - middle_) + last / 2;
  if (!deep_) at.z = 0;
  if (std::min({at.x, at.y, at.z}) < 0 || std::max({at.x, at.y, at.z}) >= last) return;
  const glm::ivec3 low(at);
  const glm::vec3 part = at - glm::vec3(low);
  const auto square = [&](std::size_t index, float weight) {
    visit(index, weight * (1 - part.x) * (1 - part.y));
    visit(index + 1, weight * part.x * (1 - part.y));
    visit(index + layer_, weight * (1 - part.x) * part.y);
    visit(index + layer_ + 1, weight * part.x * part.y);
  };
  const std::size_t index = low.y * layer_ + low.z * side_ + low.x;
  square(index, 1 - part.z);
  if (deep_) square(index + side_, part.z);
}

void Lighting::add(glm::vec3 position, float area) {
  for_corners(position, [&](std::size_t index, float weight) { cells_[index] += area * weight; });
}

void Lighting::blur(std::size_t stride) {
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const float before = i >= stride ? cells_[i - stride] : 0;
    const float after = i + stride < cells_.size() ? cells_[i + stride] : 0;
    scratch_[i] = (before + after) / 4 + cells_[i] / 2;
  }
  cells_.swap(scratch_);
}

void Lighting::shine(float shadow) {
  blur(1);
  blur(layer_);
  if (deep_) blur(side_);
  const float kept = deep_ ? 1 : std::exp(-cell_ / kFlatShadowReach);
  const float per_area = 1 / (cell_ * cell_);
  depth_.assign(layer_, 0);
  for (std::size_t first = 0; first < cells_.size(); first += layer_) {
    for (std::size_t i = 0; i < layer_; ++i) {
      const float cover = cells_[first + i] * per_area;
      // On a flat stage the cover is that of the plume's whole thickness, and only its near side shows.
      const float added = shadow * (deep_ ? 0.5f * cover : std::sqrt(cover) * cell_ / 50);
      cells_[first + i] = depth_[i];
      depth_[i] = depth_[i] * kept + added;
    }
  }
}

float Lighting::light_at(glm::vec3 position) const {
  float depth = 0;
  for_corners(position, [&](std::size_t index, float weight) { depth += cells_[index] * weight; });
  // The second term is light that has been scattered many times, and so gets farther in.
  return 0.7f * std::exp(-1.6f * depth) + 0.3f / (1 + depth);
}

}  // namespace whorl::smoke
