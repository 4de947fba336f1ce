#include "modes/silk/inlets.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "core/units.h"

namespace whorl::silk {

void Inlets::lay_patches(const Box& box) {
  box_ = box;
  patches_.clear();
  centres_.clear();
  const bool flat = box.dimensions() == 2;
  for (int axis = 0; axis < box.dimensions(); ++axis) {
    glm::ivec3 cells = flat ? glm::ivec3(96, 96, 1) : glm::ivec3(12);
    cells[axis] = 1;
    glm::vec3 size = box.size() / glm::vec3(cells);
    size[axis] = 0;
    for (int i = 0; i < cells.x * cells.y * cells.z; ++i) {
      glm::vec3 centre = box.min + size * (glm::vec3(i % cells.x, i / cells.x % cells.y, i / cells.x / cells.y) + 0.5f);
      for (const float inward : {1.0f, -1.0f}) {
        centre[axis] = inward > 0 ? box.min[axis] : box.max[axis];
        centres_.push_back(centre);
        patches_.push_back({size, axis, inward});
      }
    }
  }
  velocities_.resize(centres_.size());
  inflow_.reserve(centres_.size());
}

void Inlets::survey(const Flow& flow) {
  const Box& box = flow.scales().reach;
  inflow_.clear();
  // A box that has just shrunk leaves many particles outside. They would come back as one dense front, so it stays
  // shut.
  if (box.min != box_.min || box.max != box_.max) return lay_patches(box);
  flow.sample(centres_, velocities_);
  seconds_ = flow.scales().pace * kTickSeconds;
  float inflow = 0, passing = 0;
  for (std::size_t i = 0; i < patches_.size(); ++i) {
    const Patch& patch = patches_[i];
    // For a box of one volume, a side's area goes as one over the box's depth behind it.
    const float area = 1 / box.size()[patch.axis];
    inflow += area * std::max(0.0f, velocities_[i][patch.axis] * patch.inward);
    passing += area * glm::length(velocities_[i]);
    inflow_.push_back(inflow);
  }
  // A wall leaks by its rounding errors.
  if (inflow <= 1e-3f * passing) inflow_.clear();
}

std::optional<glm::vec3> Inlets::entry(float choice, glm::vec3 jitter) const {
  if (inflow_.empty()) return std::nullopt;
  const auto chosen = std::upper_bound(inflow_.begin(), inflow_.end() - 1, choice * inflow_.back());
  const auto index = static_cast<std::size_t>(chosen - inflow_.begin());
  const Patch& patch = patches_[index];
  // Particles cross at any time in the tick; all at once, they would come in ranks.
  return centres_[index] + patch.size * (jitter - 0.5f) - velocities_[index] * (seconds_ * jitter[patch.axis]);
}

}  // namespace whorl::silk
