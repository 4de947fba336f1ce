// The pressure's Poisson equation, ∇²p = ∇ · u, in each cell:  Σ c (p − neighbour's p) = inflow
// c is the conductance of the face between the two. It is solved by conjugate gradients with a multigrid cycle.
#include <algorithm>
#include <cmath>

#include "fluid/pressure.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/pressure_kernels.cpp"
#include <hwy/foreach_target.h>

#include "fluid/loops-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::fluid::HWY_NAMESPACE {
namespace {

// Half rows are short and these loops wait on memory, so wider vectors would only add padding.
using Tag = hn::CappedTag<float, Bundle::kWidth>;
using Values = hn::Vec<Tag>;

HWY_INLINE Values get(const float* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE Values all(double value) { return hn::Set(Tag(), static_cast<float>(value)); }
HWY_INLINE Values put(Values values, float* to) {
  hn::StoreU(values, Tag(), to);
  return values;
}

/// One vector of a row: its halved index, its parents' whole index, and the colour of the row's even cells.
struct Spot {
  std::ptrdiff_t at, parent;
  int even_colour;
};

/// The equations of one colour's cells.
template <int Dims>
class Stencil {
 public:
  Stencil(const Level& level, int colour)
      : colour_(colour), inverse_(level.inverse[colour].data()), stride_(strides(level.layout)) {
    for (int axis = 0; axis < Dims; ++axis) {
      low_[axis] = level.conductance[axis][colour].data();
      high_[axis] = level.conductance[axis][1 - colour].data();
      stride_[axis] /= 2;
    }
  }

  [[nodiscard]] HWY_INLINE Values inverse(Spot s) const { return get(inverse_ + s.at); }
  [[nodiscard]] HWY_INLINE Values if_solved(Spot s, Values v) const {
    return hn::IfThenElseZero(inverse(s) > all(0), v);
  }

  /// The value that meets the equation, given the other colour's.
  HWY_INLINE Values relaxed(Spot s, Values source, const float* others) const {
    return weighted(s, source, [&](std::ptrdiff_t at) HWY_ATTR { return get(others + at); }) * inverse(s);
  }

  /// It is summed from differences, in which a large and smooth pressure loses no digits.
  HWY_INLINE Values residual(Spot s, Values source, Values own, const float* others) const {
    return if_solved(s, weighted(s, source, [&](std::ptrdiff_t at) HWY_ATTR { return get(others + at) - own; }));
  }

 private:
  template <typename Term>
  HWY_INLINE Values weighted(Spot s, Values sum, const Term& term) const {
    unrolled<Dims>([&](auto axis) HWY_ATTR {
      const std::ptrdiff_t above = s.at + (axis == 0 ? colour_ ^ s.even_colour : stride_[axis]);
      const std::ptrdiff_t below = axis == 0 ? above - 1 : s.at - stride_[axis];
      sum = sum + (get(low_[axis] + s.at) * term(below) + get(high_[axis] + above) * term(above));
    });
    return sum;
  }

  int colour_;
  const float* inverse_;
  std::array<std::ptrdiff_t, 3> stride_;
  std::array<const float*, 3> low_{}, high_{};
};

template <int Dims>
class Multigrid {
 public:
  explicit Multigrid(PressureSolver::State& state) : state_(state), finest_(state.levels[0]) {}

  // A red cell's equation gives its value from its black neighbours', so the iteration runs on the black cells alone:
  // half the unknowns, and a better conditioned system (Reid 1972).
  SolveReport solve(const Array& source, Array& pressure, double tolerance, double noise) {
    const double size = std::sqrt(split(finest_, source));
    centre_solution();
    double left = start_residual();
    if (!(left <= 2 * size)) {
      clear(finest_, state_.solution);
      left = start_residual();
    }
    const double goal = std::max(tolerance * size, noise);
    SolveReport report;
    for (double last_fit = 0; left > goal && report.iterations < PressureSolver::kMostIterations;) {
      const double fit = precondition();
      const double curvature = next_direction(report.iterations++ == 0 ? 0 : fit / last_fit);
      if (!(fit > 0 && curvature > 0)) break;
      left = advance(fit / curvature);
      last_fit = fit;
    }
    relax(finest_, kRed, state_.solution);
    merge(finest_, state_.solution, pressure);
    report.residual = goal > 0 ? left / goal * tolerance : 0;
    report.converged = left <= goal;
    return report;
  }

  SolveReport sweep(const Array& source, Array& pressure, int sweeps) {
    const double size = std::sqrt(split(finest_, source));
    clear(finest_, finest_.value[kBlack]);
    smooth(finest_, sweeps, kRed);
    std::swap(finest_.value[kBlack], state_.solution);
    const double left = start_residual();
    merge(finest_, state_.solution, pressure);
    return {.iterations = sweeps, .residual = size > 0 ? left / size : 0, .converged = left <= size / 100};
  }

 private:
  static constexpr int kRows = Dims == 3 ? 4 : 2;
  /// Coarse levels are cheap, and smoothing them well keeps the iterations from growing with the grid.
  static constexpr int kCoarseSweeps = 2;
  static constexpr int kCoarsestSweeps = 4;

  /// Calls kernel(spot) for each vector of a level, and adds up what it gives, if anything. The rows of a bundle are
  /// visited in order, by one thread.
  template <typename Kernel>
  static double over(const Level& level, const Kernel& kernel) {
    const auto block = [&](std::size_t begin, std::size_t end) HWY_ATTR HWY_FLATTEN {
      const Kernel own = kernel;
      const glm::ivec3 stride = level.layout.stride / 2;
      ColumnSum<Tag, Bundle::kWidth> sum;
      for (std::size_t i = begin; i < end; ++i) {
        const Bundle bundle = level.bundles[i];
        for (int row = 0; row < kRows; ++row) {
          const std::ptrdiff_t shift = row % 2 * stride.y + row / 2 * stride.z;
          sum.add(bundle.begin, bundle.end, [&](std::ptrdiff_t at) HWY_ATTR {
            return own(Spot{at + shift, at + (bundle.parent - bundle.begin), (row + row / 2) % 2});
          });
        }
      }
      return sum.total();
    };
    return parallel_sum(level.bundles.size(), 1 + 2 * kLightBlock / (kRows * level.layout.cells.x), block);
  }

  static void clear(const Level& level, Array& array) {
    over(level, [to = array.data()](Spot s) HWY_ATTR { put(all(0), to + s.at); });
  }

  /// Sorts a source by colour, and gives its squared norm.
  static double split(Level& level, const Array& whole) {
    const std::array to{level.source[kRed].data(), level.source[kBlack].data()};
    const Stencil<Dims> red(level, kRed), black(level, kBlack);
    return over(level, [=, from = whole.data()](Spot s) HWY_ATTR {
      Values even, odd;
      hn::LoadInterleaved2(Tag(), from + 2 * s.at, even, odd);
      const Values r = put(red.if_solved(s, s.even_colour == kRed ? even : odd), to[kRed] + s.at);
      const Values b = put(black.if_solved(s, s.even_colour == kRed ? odd : even), to[kBlack] + s.at);
      return r * r + b * b;
    });
  }

  static void merge(const Level& level, const Array& black, Array& whole) {
    over(level, [from = std::array{level.value[kRed].data(), black.data()}, to = whole.data()](Spot s) HWY_ATTR {
      hn::StoreInterleaved2(get(from[s.even_colour] + s.at), get(from[1 - s.even_colour] + s.at), Tag(), to + 2 * s.at);
    });
  }

  static void relax(Level& level, int colour, const Array& others) {
    over(level, [cells = Stencil<Dims>(level, colour), source = level.source[colour].data(), from = others.data(),
                 to = level.value[colour].data()](Spot s)
                    HWY_ATTR { put(cells.relaxed(s, get(source + s.at), from), to + s.at); });
  }

  static void smooth(Level& level, int sweeps, int first_colour) {
    for (int half = 0; half < 2 * sweeps; ++half) {
      const int colour = (first_colour + half) % 2;
      relax(level, colour, level.value[1 - colour]);
    }
  }

  /// Solves the next level for the red cells' residual, and leaves its correction. The black cells have just been
  /// relaxed, so they have no residual; and they are relaxed next, so they need no correction.
  template <typename Residual>
  const float* correction_for(std::size_t depth, const Residual& residual) {
    Level& coarse = state_.levels[depth + 1];
    over(state_.levels[depth],
         [=, to = coarse.restricted.data()](Spot s) HWY_ATTR { put(get(to + s.parent) + residual(s), to + s.parent); });
    cycle(depth + 1);
    return coarse.correction.data();
  }

  /// A V-cycle. It goes up in the reverse of the order that it went down, which keeps the preconditioner symmetric.
  void cycle(std::size_t depth) {
    Level& level = state_.levels[depth];
    float* red = level.value[kRed].data();
    float* black = level.value[kBlack].data();
    split(level, level.restricted);
    over(level, [=, restricted = level.restricted.data()](Spot s) HWY_ATTR {
      hn::StoreInterleaved2(all(0), all(0), Tag(), restricted + 2 * s.at);
      put(all(0), black + s.at);
    });
    if (depth + 1 == state_.levels.size()) {
      smooth(level, kCoarsestSweeps, kRed);
      relax(level, kRed, level.value[kBlack]);
    } else {
      smooth(level, kCoarseSweeps, kRed);
      const float* source = level.source[kRed].data();
      const Stencil<Dims> cells(level, kRed);
      const float* correction = correction_for(
          depth, [=](Spot s) HWY_ATTR { return cells.residual(s, get(source + s.at), get(red + s.at), black); });
      over(level,
           [=](Spot s) HWY_ATTR { put(cells.if_solved(s, get(red + s.at) + get(correction + s.parent)), red + s.at); });
      smooth(level, kCoarseSweeps, kBlack);
    }
    merge(level, level.value[kBlack], level.correction);
  }

  /// The same cycle on the finest level, where the red residual is zero and settle_residual() has made the first sweep.
  /// It leaves the result in the black values, and gives its product with the residual.
  double precondition() {
    const Stencil<Dims> reds(finest_, kRed), blacks(finest_, kBlack);
    float* red = finest_.value[kRed].data();
    float* black = finest_.value[kBlack].data();
    const float* correction =
        correction_for(0, [=](Spot s) HWY_ATTR { return reds.residual(s, all(0), all(0), black); });
    over(finest_, [=](Spot s) HWY_ATTR { put(reds.if_solved(s, get(correction + s.parent)), red + s.at); });
    return over(finest_, [=, residual = state_.residual.data()](Spot s) HWY_ATTR {
      return get(residual + s.at) * put(blacks.relaxed(s, get(residual + s.at), red), black + s.at);
    });
  }

  /// Updates the search direction d, stores A d in the black values, and returns d · A d.
  double next_direction(double keep) {
    const Stencil<Dims> reds(finest_, kRed), blacks(finest_, kBlack);
    float* red = finest_.value[kRed].data();
    float* black = finest_.value[kBlack].data();
    float* direction = state_.direction.data();
    over(finest_,
         [=](Spot s) HWY_ATTR { put(get(black + s.at) + all(keep) * get(direction + s.at), direction + s.at); });
    over(finest_, [=](Spot s) HWY_ATTR { put(reds.relaxed(s, all(0), direction), red + s.at); });
    return -over(finest_, [=](Spot s) HWY_ATTR {
      return get(direction + s.at) * put(blacks.residual(s, all(0), get(direction + s.at), red), black + s.at);
    });
  }

  /// Gives the new residual's norm.
  double advance(double step) {
    float* solution = state_.solution.data();
    float* residual = state_.residual.data();
    const float* direction = state_.direction.data();
    const float* change = finest_.value[kBlack].data();
    return settle_residual(over(finest_, [=](Spot s) HWY_ATTR {
      put(get(solution + s.at) + all(step) * get(direction + s.at), solution + s.at);
      return put(get(residual + s.at) + all(step) * get(change + s.at), residual + s.at);
    }));
  }

  double start_residual() {
    const Stencil<Dims> blacks(finest_, kBlack);
    const float* source = finest_.source[kBlack].data();
    const float* solution = state_.solution.data();
    const float* red = finest_.value[kRed].data();
    relax(finest_, kRed, state_.solution);
    return settle_residual(over(finest_, [=, residual = state_.residual.data()](Spot s) HWY_ATTR {
      return put(blacks.residual(s, get(source + s.at), get(solution + s.at), red), residual + s.at);
    }));
  }

  /// In a closed box no pressure can remove the residual's mean, so the iteration would diverge. The mean is only
  /// rounding, and is subtracted. This also makes the first sweep of the next cycle, and gives the residual's norm.
  double settle_residual(double sum) {
    const Stencil<Dims> blacks(finest_, kBlack);
    float* residual = state_.residual.data();
    float* black = finest_.value[kBlack].data();
    return std::sqrt(over(finest_, [=, mean = sum * state_.mean_weight](Spot s) HWY_ATTR {
      const Values left = put(blacks.if_solved(s, get(residual + s.at) - all(mean)), residual + s.at);
      put(left * blacks.inverse(s), black + s.at);
      return left * left;
    }));
  }

  /// Subtracts the mean pressure of a closed box, which would otherwise drift and lose precision.
  void centre_solution() {
    const Stencil<Dims> blacks(finest_, kBlack);
    float* solution = state_.solution.data();
    const double mean = over(finest_, [=](Spot s) HWY_ATTR { return get(solution + s.at); }) * state_.mean_weight;
    over(finest_,
         [=](Spot s) HWY_ATTR { put(blacks.if_solved(s, get(solution + s.at) - all(mean)), solution + s.at); });
  }

  PressureSolver::State& state_;
  Level& finest_;
};

}  // namespace

SolveReport solve_pressure(PressureSolver::State& state, const Array& source, Array& pressure, double tolerance,
                           double noise) {
  return with_dimensions(state.levels[0].layout, [&](auto dims) HWY_ATTR {
    return Multigrid<dims>(state).solve(source, pressure, tolerance, noise);
  });
}

SolveReport sweep_pressure(PressureSolver::State& state, const Array& source, Array& pressure, int sweeps) {
  return with_dimensions(state.levels[0].layout,
                         [&](auto dims) HWY_ATTR { return Multigrid<dims>(state).sweep(source, pressure, sweeps); });
}

}  // namespace whorl::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::fluid {

HWY_EXPORT(solve_pressure);
HWY_EXPORT(sweep_pressure);

SolveReport PressureSolver::solve(const Array& source, Array& pressure, double tolerance, double noise) {
  return HWY_DYNAMIC_DISPATCH(solve_pressure)(state_, source, pressure, tolerance, noise);
}

SolveReport PressureSolver::sweep(const Array& source, Array& pressure, int sweeps) {
  return HWY_DYNAMIC_DISPATCH(sweep_pressure)(state_, source, pressure, sweeps);
}

}  // namespace whorl::fluid
#endif
