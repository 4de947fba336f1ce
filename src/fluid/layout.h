#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>

#include "core/column.h"
#include "core/parallel.h"

namespace whorl::fluid {

/// How cells lie in an array: x fastest, with a margin all round so that no stencil needs a test for the edge. A cell
/// shares its index with its low faces and its low corner.
struct Layout {
  static constexpr int kMargin = 2;

  int dimensions = 0;
  /// A flat layout has one cell in z, and no margin there.
  glm::ivec3 cells{0};
  glm::ivec3 stride{0};

  Layout() = default;
  Layout(int axes, glm::ivec3 count);

  [[nodiscard]] std::int32_t index(glm::ivec3 cell) const { return cell.x + cell.y * stride.y + cell.z * stride.z; }
  /// `amount` along each axis that there is.
  [[nodiscard]] glm::ivec3 all(int amount) const { return {amount, amount, dimensions == 3 ? amount : 0}; }
  [[nodiscard]] bool holds(glm::ivec3 cell, int axis) const { return cell[axis] >= 0 && cell[axis] < cells[axis]; }
  [[nodiscard]] bool holds(glm::ivec3 cell) const { return holds(cell, 0) && holds(cell, 1) && holds(cell, 2); }
  /// The values that lie before cell (0, 0, 0), and how many there are in all. Both are even.
  [[nodiscard]] std::size_t lead() const;
  [[nodiscard]] std::size_t size() const;
  friend bool operator==(const Layout&, const Layout&) = default;
};

inline glm::ivec3 unit(int axis) { return {axis == 0, axis == 1, axis == 2}; }

/// Calls visit(cell) from `low` up to, not including, `high`, in the order of their indices.
template <typename Visit>
void for_each_cell(glm::ivec3 low, glm::ivec3 high, const Visit& visit) {
  for (int k = low.z; k < high.z; ++k) {
    for (int j = low.y; j < high.y; ++j) {
      for (int i = low.x; i < high.x; ++i) visit(glm::ivec3(i, j, k));
    }
  }
}

/// Calls visit(first cell) for each of their rows, on all threads.
template <typename Visit>
void parallel_for_each_row(glm::ivec3 low, glm::ivec3 high, const Visit& visit) {
  const glm::ivec3 count = high - low;
  const auto visit_rows = [&](std::size_t begin, std::size_t end) {
    for (int row = static_cast<int>(begin); row < static_cast<int>(end); ++row) {
      visit(low + glm::ivec3(0, row % count.y, row / count.y));
    }
  };
  parallel_for(static_cast<std::size_t>(count.y) * count.z, 1 + 4096 / count.x, visit_rows);
}

template <typename Visit>
void parallel_for_each_cell(glm::ivec3 low, glm::ivec3 high, const Visit& visit) {
  parallel_for_each_row(low, high, [&](glm::ivec3 first) {
    for_each_cell(first, {high.x, first.y + 1, first.z + 1}, visit);
  });
}

/// An offset in cache lines that differs for each array. Large allocations share their alignment in a page, so without
/// it a stencil over ten arrays would thrash one cache set.
std::size_t next_stagger();

/// A value for each cell of a layout, by its index, which is negative in the first margin.
template <typename T>
class Cells {
 public:
  /// One value for every `share` cells. It allocates only to grow.
  void reset(const Layout& layout, T value = {}, std::size_t share = 1) {
    lead_ = layout.lead() / share + stagger_;
    values_.assign(layout.size() / share + stagger_, value);
  }

  T* data() { return values_.data() + lead_; }
  [[nodiscard]] const T* data() const { return values_.data() + lead_; }
  T& operator[](std::int32_t index) { return data()[index]; }
  const T& operator[](std::int32_t index) const { return data()[index]; }

 private:
  std::size_t stagger_ = next_stagger() * 64 / sizeof(T);
  std::size_t lead_ = 0;
  Column<T> values_;
};

using Array = Cells<float>;
/// One array for each axis. A flat fluid leaves the third empty.
using Arrays = std::array<Array, 3>;

}  // namespace whorl::fluid
