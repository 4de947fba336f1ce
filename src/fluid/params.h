#pragma once

#include "core/params.h"

namespace whorl {

enum class PressureMethod { kGaussSeidel, kMultigrid };
enum class AdvectionMethod { kSemiLagrangian, kMacCormack, kSecondOrder };

struct FluidParams {
  /// Cells along y. The caller passes it to Fluid::shape.
  int resolution = 32;
  /// In units²/s.
  float viscosity = 0;
  /// The ε of Fedkiw, Stam and Jensen 2001, in 1/s. About 1 offsets MacCormack's losses. Second order needs none.
  float confinement = 0;
  /// Gauss–Seidel also does the diffusion, as in Stam 2003.
  PressureMethod pressure = PressureMethod::kMultigrid;
  AdvectionMethod advection = AdvectionMethod::kSecondOrder;
  /// The share of the divergence that a pressure solve may leave.
  float tolerance = 1e-3f;
  int sweeps = 20;
};

inline constexpr int kFewestCells = 8;
inline constexpr int kMostCells3d = 256;
inline constexpr int kMostCells2d = 512;

/// Adds fluid.resolution, .viscosity, .confinement, .pressure, .advection, .tolerance and .sweeps, with ranges that
/// suit the stage (2 dimensions) or a globe of radius 1 (3).
void declare_fluid(ParamTable& table, FluidParams& params, int dimensions);

struct SolveReport {
  int iterations = 0;
  /// The divergence that is left, as a share of what there was, or of the least that floats can resolve if that is
  /// more.
  double residual = 0;
  bool converged = true;
};

}  // namespace whorl
