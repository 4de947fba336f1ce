#pragma once

#include <array>
#include <cstddef>
#include <glm/vec3.hpp>

#include "core/column.h"

namespace whorl {

/// A run of Movers, as kernels see it. They read and write padded(count) floats of each array.
struct MoverBlock {
  std::array<float*, 3> position{}, velocity{};
  float* spin = nullptr;
  std::size_t count = 0;
  /// If false, z is left alone.
  bool deep = false;
};

/// Points with inertia: puffs, the centres of vortices, or probes of the flow. Velocities are in stage units a tick and
/// spins in radians a tick.
class Movers {
 public:
  /// Keeps the points that remain.
  void resize(std::size_t count) {
    count_ = count;
    for (Column<float>& column : columns_) column.resize(padded(count));
  }
  [[nodiscard]] std::size_t size() const { return count_; }

  /// `begin` is a multiple of kMaxLanes.
  MoverBlock block(std::size_t begin, std::size_t end, bool deep) {
    const auto from = [&](std::size_t column) { return columns_[column].data() + begin; };
    return {{from(0), from(1), from(2)}, {from(3), from(4), from(5)}, from(6), end - begin, deep};
  }

  [[nodiscard]] glm::vec3 position(std::size_t i) const { return {columns_[0][i], columns_[1][i], columns_[2][i]}; }
  [[nodiscard]] glm::vec3 velocity(std::size_t i) const { return {columns_[3][i], columns_[4][i], columns_[5][i]}; }
  [[nodiscard]] float spin(std::size_t i) const { return columns_[6][i]; }

  void place(std::size_t i, glm::vec3 position, glm::vec3 velocity, float spin = 0) {
    for (int axis = 0; axis < 3; ++axis) {
      columns_[axis][i] = position[axis];
      columns_[3 + axis][i] = velocity[axis];
    }
    columns_[6][i] = spin;
  }

 private:
  std::size_t count_ = 0;
  std::array<Column<float>, 7> columns_;
};

}  // namespace whorl
