#pragma once

#include "core/column.h"
#include "fluid/layout.h"
#include "fluid/params.h"

namespace whorl::fluid {

// Cells are coloured like a chessboard, and each colour has arrays of its own, in which a cell's index is halved. All
// of a cell's neighbours have the other colour, so a Gauss–Seidel sweep over one colour wastes no SIMD lane; and the
// halved x is that of the parent on the next coarser level.
inline constexpr int kRed = 0, kBlack = 1;
using Coloured = std::array<Array, 2>;

/// The two or four rows under one row of the next coarser level, as far as they hold fluid.
struct Bundle {
  static constexpr int kWidth = 8;
  /// Halved indices of the first row; their difference is a multiple of kWidth.
  std::int32_t begin = 0, end = 0;
  /// The whole index of the first cell's parent.
  std::int32_t parent = 0;
};

struct Level {
  Layout layout;
  /// Where the faces lie along each axis, in the finest cells. The last cell is narrow where a count was odd.
  std::array<Column<float>, 3> edges;
  /// Of each cell's low faces: open area over the distance between the centres.
  std::array<Coloured, 3> conductance;
  /// One over the sum of a cell's conductances, or 0 for a cell that is not solved for.
  Coloured inverse;
  Column<Bundle> bundles;
  Coloured source, value;
  /// `source` and `value` with whole indices: the next finer level's restricted residual, and the correction for it.
  Array restricted, correction;
};

/// Solves Σ conductance · (p − neighbour's p) = source. Beyond an open side of the box, p is 0.
class PressureSolver {
 public:
  static constexpr int kMostIterations = 40;

  /// `area` is the open share of each face.
  void build(const Layout& layout, const Arrays& area);
  /// Forgets the last solution, which is otherwise the next solve's first guess.
  void forget();
  [[nodiscard]] const Array& first_guess() const { return state_.solution; }
  void set_first_guess(const Array& guess) { state_.solution = guess; }

  /// Conjugate gradients, preconditioned by a multigrid cycle (McAdams, Sifakis and Teran 2010). It stops when the
  /// residual's norm is under `tolerance` times the source's, or under `noise`, which rounding alone would leave.
  SolveReport solve(const Array& source, Array& pressure, double tolerance, double noise = 0);
  /// Plain Gauss–Seidel from zero, as in Stam 2003. It counts as converged if it leaves under 1%.
  SolveReport sweep(const Array& source, Array& pressure, int sweeps);

  /// What the kernels work on.
  struct State {
    Column<Level> levels;
    /// Of the black cells of the finest level.
    Array solution, residual, direction;
    /// In a closed box, where the pressure is defined only up to a constant, one over the number of those cells;
    /// otherwise 0.
    double mean_weight = 0;
  };

 private:
  State state_;
};

}  // namespace whorl::fluid
