#pragma once

#include <array>

#include "materials/dye_grid.h"
#include "modes/smoke/kernels.h"
#include "modes/smoke/params.h"

namespace whorl::smoke {

struct State;

/// Dye that the emitters and the pointer let out on a flat stage, and that rides whatever whirls the smoke.
class CarriedDye {
 public:
  void retune(const State& state, const Params& params);
  void step(const State& state, const Params& params);
  void paint(const Params& params, View& view) const;

  /// It has no cells while there is no dye.
  [[nodiscard]] const DyeGrid& grid() const { return grid_; }

 private:
  void find_flow(const State& state, const Params& params);
  void velocity(ConstVectors points, std::size_t count, Vectors out) const;
  void clear_inflow(glm::vec2 stage);
  void emit_dye(const State& state, const Params& params, int ticks);
  void follow_pointer(const State& state, const Params& params, int pointer);

  DyeGrid grid_;
  /// The flow, in units a second. It is costly to work out, and the grid asks for it at many more points than these.
  Lattice lattice_;
  std::array<Column<float>, 2> flow_;
  std::uint32_t strokes_ = 0;
  /// For each pointer: whether it painted in the last tick, and the number of its stroke.
  std::array<bool, kMostPointers> painting_{};
  std::array<std::uint32_t, kMostPointers> stroke_{};
};

}  // namespace whorl::smoke
