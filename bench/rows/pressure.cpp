// A cold pressure solve in the sphere, beside Eigen's incomplete-Cholesky conjugate gradients on the same matrix.
#include "fluid/pressure.h"

#include <fmt/format.h>

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCore>
#include <glm/geometric.hpp>

#include "core/random.h"
#include "fluid/grid.h"
#include "harness.h"

namespace whorl::bench {
namespace {

constexpr double kTolerance = 1e-4;
using Matrix = Eigen::SparseMatrix<double>;

/// The equations of the cells that hold fluid, for the divergence of a push with long waves and noise.
struct System {
  fluid::Grid grid;
  std::vector<std::int32_t> cells;
  Matrix matrix;
  Eigen::VectorXd source;

  explicit System(int resolution) {
    grid.lay_out({}, resolution);
    grid.place_walls([](glm::vec3 point) { return Wall{.distance = 1 - glm::length(point)}; });
    fluid::Cells<int> row_of;
    row_of.reset(grid.layout);
    std::vector<glm::ivec3> places;
    fluid::for_each_cell({0, 0, 0}, grid.layout.cells, [&](glm::ivec3 place) {
      if (!grid.wet(grid.layout.index(place))) return;
      row_of[grid.layout.index(place)] = static_cast<int>(cells.size());
      cells.push_back(grid.layout.index(place));
      places.push_back(place);
    });

    const auto count = static_cast<int>(cells.size());
    std::vector<Eigen::Triplet<double>> terms;
    source = Eigen::VectorXd::Zero(count);
    for (int row = 0; row < count; ++row) {
      for (int axis = 0; axis < 3; ++axis) {
        const double area = grid.area[axis][cells[row]];
        if (area == 0) continue;
        const int below = row_of[cells[row] - grid.layout.stride[axis]];
        terms.insert(terms.end(), {{row, row, area}, {below, below, area}, {row, below, -area}, {below, row, -area}});
        const glm::vec3 point = grid.face_centre(places[row], axis);
        const double push = 1 + std::sin(3 * point[axis] + 2 * point[(axis + 1) % 3]) + 0.1 * Random(1, row).unit(axis);
        source[row] += area * push;
        source[below] -= area * push;
      }
    }
    matrix.resize(count, count);
    matrix.setFromTriplets(terms.begin(), terms.end());
  }

  [[nodiscard]] double residual(const Eigen::VectorXd& solution) const {
    return (source - matrix * solution).norm() / source.norm();
  }
};

void time_pressure(Bench& bench) {
  const int resolution = bench.small ? 16 : 64;
  const System system(resolution);
  const auto count = static_cast<int>(system.cells.size());

  fluid::PressureSolver ours;
  ours.build(system.grid.layout, system.grid.area);
  fluid::Array source, pressure;
  source.reset(system.grid.layout);
  pressure.reset(system.grid.layout);
  for (int row = 0; row < count; ++row) source[system.cells[row]] = static_cast<float>(system.source[row]);
  SolveReport report;

  // The natural order suits a grid, and takes fewer iterations than Eigen's default. Neither side's set-up is timed.
  using Preconditioner = Eigen::IncompleteCholesky<double, Eigen::Lower, Eigen::NaturalOrdering<int>>;
  Eigen::ConjugateGradient<Matrix, Eigen::Lower | Eigen::Upper, Preconditioner> theirs(system.matrix);
  theirs.setTolerance(kTolerance);
  Eigen::VectorXd solution;

  const std::vector<double> seconds = bench.best_seconds(
      {{.timed = [&] { report = ours.solve(source, pressure, kTolerance); }, .prepare = [&] { ours.forget(); }},
       {.timed = [&] { solution = theirs.solve(system.source); }}},
      {.rounds = 9});

  check(system.residual(solution) < 1.1 * kTolerance, "Eigen's pressure meets the tolerance");
  for (int row = 0; row < count; ++row) solution[row] = pressure[system.cells[row]];
  check(system.residual(solution) < 1.1 * kTolerance, "our pressure meets the tolerance on Eigen's matrix");
  bench.add({.work = fmt::format("Pressure in the sphere, {}³, cold, to 1e-4", resolution),
             .beside = "Eigen's incomplete-Cholesky CG",
             .figure = seconds[1] / seconds[0],
             .at_least = 30,
             .detail = fmt::format("{}; {} iterations against {}", times_text(seconds[0], seconds[1]),
                                   report.iterations, theirs.iterations())});
}

const Entry kEntry(50, "pressure", time_pressure);

}  // namespace
}  // namespace whorl::bench
