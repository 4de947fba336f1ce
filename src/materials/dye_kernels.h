#pragma once

#include <array>
#include <cstddef>

#include "materials/dye_grid.h"

// What DyeGrid does to one row of cells. Arrays are read and written for padded(columns) floats.
namespace whorl {

/// A row of values that lies `share` of the way between two others.
struct BlendedRow {
  const float *above = nullptr, *below = nullptr;
  float share = 0;
};

struct DyeRow {
  /// Each points at cell (0, y).
  std::array<const float*, DyeGrid::kMostChannels> from{};
  std::array<float*, DyeGrid::kMostChannels> to{};
  int channels = 0;
  int y = 0;
  glm::ivec2 cells{0};
  std::ptrdiff_t stride = 0;
  float kept = 1;
};

/// out[i] = the values at `nodes`, interpolated at the place first + i · step. They must hold four more than are used.
void stretch_row(const float* nodes, int last_node, float first, float step, int columns, float* out);

/// Fetches each cell's dye from the place that is (dx, dy) cells away.
/// With a correction, dye on edges grows by that share, and it returns the row's dye and how much of that is on edges.
glm::dvec2 advect_row(const DyeRow& row, BlendedRow dx, BlendedRow dy, std::optional<float> correction);

/// Passes dye through each cell's two faces along an axis. `scale` turns the motions at those faces into cells.
void transport_row(const DyeRow& row, int axis, BlendedRow low, BlendedRow high, float scale);

/// The most of a cell that may pass through one of its faces in one call of transport_row.
inline constexpr float kMostCourant = 0.8f;

}  // namespace whorl
