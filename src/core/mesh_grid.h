#pragma once

#include "core/solids.h"

namespace whorl {

/// Joins (columns + 1) × (rows + 1) vertices, stored row by row from `first` on. From the front, rows go upwards.
inline void add_grid_triangles(Mesh& mesh, std::uint32_t first, int columns, int rows) {
  const auto stride = static_cast<std::uint32_t>(columns + 1);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::uint32_t low = first + row * stride + column;
      const std::uint32_t high = low + stride;
      mesh.indices.insert(mesh.indices.end(), {low, low + 1, high + 1, low, high + 1, high});
    }
  }
}

}  // namespace whorl
