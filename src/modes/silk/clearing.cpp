#include "modes/silk/clearing.h"

#include <algorithm>
#include <cmath>

#include "core/portable_math.h"

namespace whorl::silk {
namespace {

constexpr float kCellsAlongStage = 40;
/// A trail keeps half its light through a turn of 11°.
constexpr float kFadePerRadian = 3.5f;
/// Less than this, of anything that a node holds, cannot be seen.
constexpr float kUnseen = 0.002f;

}  // namespace

void Clearing::retune(glm::vec2 stage) {
  if (stage == stage_) return;
  stage_ = stage;
  // A whole number, so that neighbouring wipes share their corners exactly.
  side_ = std::ceil(std::max(stage.x, stage.y) / kCellsAlongStage);
  columns_ = static_cast<std::size_t>(std::ceil(stage.x / side_)) + 1;
  rows_ = static_cast<std::size_t>(std::ceil(stage.y / side_)) + 1;
  nodes_.assign(columns_ * rows_, {});
  active_ = false;
}

glm::vec2 Clearing::place_of(std::size_t node) const {
  const std::size_t row = node / columns_;
  return glm::vec2(node % columns_, row) * side_;
}

void Clearing::for_headings(const Flow& flow, FunctionRef<void(std::size_t, glm::vec2)> use) const {
  const float calm = 0.2f * flow.scales().speed + 1e-6f;
  for_each_batch(0, nodes_.size(), [&](std::size_t first, std::size_t count) {
    Batch places{}, velocities{};
    for (std::size_t i = 0; i < count; ++i) places.set(i, {place_of(first + i), 0});
    flow.velocity(places, count, velocities);
    for (std::size_t i = 0; i < count; ++i) {
      const glm::vec2 velocity = velocities.get(i);
      use(first + i, velocity / std::sqrt(glm::dot(velocity, velocity) + calm * calm));
    }
  });
}

void Clearing::watch(const Flow& flow) {
  if (active_) return;
  for_headings(flow, [&](std::size_t node, glm::vec2 heading) { nodes_[node] = {.heading = heading}; });
  active_ = true;
}

void Clearing::step(const Flow& flow, const Pointers& pointers, float reach, float linger, float strength) {
  if (!active_) return;
  const float calming = kTickSeconds / (4 * linger);
  active_ = false;
  for_headings(flow, [&](std::size_t index, glm::vec2 heading) {
    Node& node = nodes_[index];
    node.stirred = std::max(node.stirred - calming, 0.0f);
    for (const Pointer& pointer : pointers) {
      if (!pointer.down) continue;
      const float distance = glm::distance(place_of(index), pointer.position);
      node.stirred = std::max(node.stirred, 1 - glm::smoothstep(reach, 1.5f * reach, distance));
    }
    const float fade = strength * kFadePerRadian * node.stirred * glm::distance(heading, node.heading);
    node.fade = std::max(fade - kUnseen, 0.0f);
    node.heading = heading;
    node.bareness = (1 - (1 - node.bareness) * portable::exp(-node.fade)) * (1 - kTickSeconds / kRefillSeconds);
    active_ = active_ || node.stirred > 0 || node.bareness > kUnseen;
  });
}

void Clearing::paint(View& view) const {
  view.wipes.reserve(nodes_.size());
  if (!active_) return;
  view.wipe_side = side_;
  for (std::size_t node = 0; node + columns_ < nodes_.size(); ++node) {
    if ((node + 1) % columns_ == 0) continue;
    const glm::vec2 top(nodes_[node].fade, nodes_[node + 1].fade);
    const glm::vec2 bottom(nodes_[node + columns_].fade, nodes_[node + columns_ + 1].fade);
    if (top + bottom != glm::vec2(0)) view.wipes.emplace_back(place_of(node), top, bottom);
  }
}

float Clearing::bareness(glm::vec2 point) const {
  const glm::vec2 at = glm::clamp(point / side_, glm::vec2(0), glm::vec2(columns_, rows_) - 1.001f);
  const glm::vec2 cell = glm::floor(at), share = at - cell;
  const std::size_t node = static_cast<std::size_t>(cell.y) * columns_ + static_cast<std::size_t>(cell.x);
  const auto along = [&](std::size_t left) {
    return glm::mix(nodes_[left].bareness, nodes_[left + 1].bareness, share.x);
  };
  return glm::mix(along(node), along(node + columns_), share.y);
}

}  // namespace whorl::silk
