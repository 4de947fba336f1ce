#include "fluid/params.h"

namespace whorl {

void declare_fluid(ParamTable& table, FluidParams& params, int dimensions) {
  const bool flat = dimensions == 2;
  table.add("fluid.resolution", params.resolution)
      .label("Resolution")
      .unit("cells")
      .range(kFewestCells, flat ? kMostCells2d : kMostCells3d)
      .slider(16, flat ? 256 : 96)
      .help(flat ? "Cells down the stage. A change keeps the flow."
                 : "Cells across the globe. A change keeps the flow.");
  table.add("fluid.viscosity", params.viscosity)
      .label("Viscosity")
      .unit("units²/s")
      .range(0, flat ? 20000 : 1)
      .slider(0, flat ? 5000 : 0.05)
      .logarithmic()
      .help("How thick the fluid is; 0 is none.");
  table.add("fluid.confinement", params.confinement)
      .label("Confinement")
      .unit("1/s")
      .range(0, 20)
      .slider(0, 8)
      .help("Spins up the eddies that are there, with energy that no real fluid has; 0 is none.");
  table.add("fluid.pressure", params.pressure, {"gauss-seidel", "multigrid"})
      .label("Pressure solver")
      .help("Gauss–Seidel makes a fixed number of sweeps. Multigrid runs until the tolerance is met.");
  table.add("fluid.advection", params.advection, {"semi-lagrangian", "maccormack", "second-order"})
      .label("Advection")
      .help(
          "How the flow carries itself. Semi-Lagrangian blurs it, MacCormack takes that blur back, and second order "
          "keeps its energy too.");
  table.add("fluid.tolerance", params.tolerance)
      .label("Tolerance")
      .range(1e-5, 0.1)
      .logarithmic()
      .shown_if([&params] { return params.pressure == PressureMethod::kMultigrid; })
      .help("The share of the divergence that a pressure solve may leave.");
  table.add("fluid.sweeps", params.sweeps)
      .label("Sweeps")
      .range(1, 200)
      .shown_if([&params] { return params.pressure == PressureMethod::kGaussSeidel; })
      .help("Gauss–Seidel sweeps for the pressure, and for the diffusion.");
}

}  // namespace whorl
