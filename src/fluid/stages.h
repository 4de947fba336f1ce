#pragma once

#include <algorithm>
#include <span>

#include "fluid/extension.h"
#include "fluid/grid.h"
#include "fluid/params.h"

// The stages of a step, as SIMD kernels.
namespace whorl::fluid {

struct Fields {
  Grid grid;
  Extension extension;
  /// On the faces, in units per second.
  Arrays velocity;
  /// At the cells' centres. A flat fluid has only the third.
  Arrays vorticity;

  /// Where advection writes, and its first estimate of one component.
  Arrays advected;
  Array estimate;
  /// For second-order advection: the last step's velocity, and the mean velocity along the paths that end and that
  /// start at each face.
  Arrays previous, arriving, leaving;
  /// Three work arrays, even in 2D. Stages write them only within the grid's runs, so they are zero elsewhere.
  Arrays scratch;

  /// A safety limit for extreme forces: a quarter of the box in a tick.
  [[nodiscard]] float top_speed() const {
    return 15 * static_cast<float>(std::max(grid.layout.cells.x, grid.layout.cells.y)) * grid.cell_size;
  }
};

/// Fills `arriving` and `leaving`, and keeps the velocity as `previous`. `ahead` is half a step over the last step.
void find_paths(Fields& flow, float seconds, float ahead);
/// Carries the velocity along itself, or at second order along those paths. It must have been extended.
void advect(Fields& flow, AdvectionMethod method, float seconds);

/// Multiplies the velocity of the open faces.
void scale_velocity(Fields& flow, float factor);

/// Adds the confinement force of Fedkiw, Stam and Jensen 2001; `strength` is its ε times the step.
void confine_vorticity(Fields& flow, float strength);
void drag_shell(Fields& flow, const ShellDrag& drag);
void add_whirls(Fields& flow, std::span<const Whirl> whirls);
void find_vorticity(Fields& flow);

/// Takes one component a backward Euler step of ν·dt/h² = `spread`, by red-black successive over-relaxation.
void diffuse(Fields& flow, int axis, float spread, int sweeps, float over_relaxation);

/// Writes the net flow into each cell through its open faces. Returns the sum of the fluxes' squares.
double find_inflow(const Fields& flow, Array& inflow);
void subtract_gradient(Fields& flow, const Array& pressure);
/// Subtracts the gradient from the open faces, and leaves the extended ones as they are.
void anticipate_gradient(Fields& flow, const Array& pressure);
/// sum = (sum + added) · factor
void add_and_scale(const Grid& grid, Array& sum, const Array& added, float factor);

/// Sums over the fluid, each face counting by its open area.
struct FlowSums {
  double squared_speed = 0;
  /// Of the differences between neighbouring faces.
  double squared_gradient = 0;
};
FlowSums sum_flow(const Fields& flow);
/// Over the cells within the box.
double sum_squares(const Grid& grid, const Array& values);

}  // namespace whorl::fluid
