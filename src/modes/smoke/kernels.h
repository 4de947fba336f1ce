#pragma once

#include <cstddef>
#include <glm/vec2.hpp>

#include "modes/smoke/air.h"

// Like those of MoverBlock, these arrays are read and written for padded(count) floats.
namespace whorl::smoke {

/// Multiplies each size by `growth`, up to `largest`, and adds each spin to its angle.
void grow_and_turn(const MoverBlock& puffs, float growth, float largest, float* sizes, float* angles);

/// Moves each velocity on the stage's plane `share` of the way to factor · (vx, vy).
void take_up_flow(const float* vx, const float* vy, float factor, float share, const MoverBlock& movers);

/// Adds the curl of a stream function with this gradient, times `share` of the speed through the wind.
void add_detail(const float* slope_x, const float* slope_y, float share, glm::vec2 wind, std::size_t count, float* vx,
                float* vy);

/// Evenly spaced values, row by row, with at least two each way.
struct Lattice {
  const float* values = nullptr;
  glm::ivec2 points{2};
  /// The position of the first value.
  glm::vec2 origin{0};
  float spacing = 1;
};

/// One step of a field on a lattice, for `count` points in a row and their four neighbours.
struct Propagation {
  const float *flow_x = nullptr, *flow_y = nullptr;
  /// Turns the flow into cells a step. No more than half a cell is crossed along either axis.
  float cells_per_flow = 1;
  float spread = 0, damping = 1;
  std::size_t row = 0, count = 0;
};

/// Carries the field with the flow by upwind differences, moves it toward its neighbours' mean, and damps it.
void propagate(const Propagation& step, const float* from, float* to);

/// Bilinear. Points outside are moved to the edge.
void sample_lattice(const Lattice& lattice, const float* x, const float* y, std::size_t count, float* out);

}  // namespace whorl::smoke
