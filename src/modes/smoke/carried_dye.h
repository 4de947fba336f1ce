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
  void let_out(const State& state, const Params& params, int ticks);
  void follow_pointer(const State& state, const Params& params);

  DyeGrid grid_;
  /// The flow, in units a second. It is dear to work out, and the grid asks for it at many more points than these.
  Lattice lattice_;
  std::array<Column<float>, 2> flow_;
  std::uint32_t strokes_ = 0;
  bool painting_ = false;
};

}  // namespace whorl::smoke
