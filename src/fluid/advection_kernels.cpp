#include <algorithm>

#include "fluid/stages.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/advection_kernels.cpp"
#include <hwy/foreach_target.h>

#include "fluid/loops-inl.h"
#include "fluid/sample-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::fluid::HWY_NAMESPACE {
namespace {

// Highway's Min and Max differ between targets only in the sign of a zero. Every result here passes through settled(),
// which turns -0 into +0.
struct Interpolated {
  Floats value, least, most;
};

/// Follows a velocity for a time from the faces of one axis, in a straight line.
template <int Dims>
class Tracer {
 public:
  Tracer(const Fields& flow, const Arrays& velocity, int axis, float seconds)
      : velocity_(pointers(velocity, Dims)), stride_(strides(flow.grid.layout)) {
    for (int along = 0; along < Dims; ++along) {
      // The velocity along another axis is the mean of the four faces around; along its own, of the same face twice.
      before_[along] = along == axis ? 0 : stride_[axis];
      after_[along] = along == axis ? 0 : stride_[along];
      // Coordinates count from the margin, so that truncation rounds down.
      first_[along] = along == axis ? 1 : 0.5f;
      last_[along] = first_[along] + static_cast<float>(flow.grid.layout.cells[along]);
    }
    reach_ = seconds / flow.grid.cell_size / 4;
  }

  /// Calls use(index, what `field` holds where the trace from there ends) for each vector of the grid.
  template <typename Use>
  void sample(const Grid& grid, const float* field, const Use& use) const {
    const float* margin = field - 1 - stride_[1] - (Dims == 3 ? stride_[2] : 0);
    const auto block = [&](std::size_t begin, std::size_t end) HWY_ATTR HWY_FLATTEN {
      const Tracer tracer = *this;
      const Use own = use;
      for (const Run run : std::span(grid.runs).subspan(begin, end - begin)) {
        // Tracing and fetching are separate loops, as one would be a dependency chain too long to pipeline.
        for (std::ptrdiff_t first = run.begin; first < run.end; first += kStretch * kStep) {
          const std::ptrdiff_t count = std::min(kStretch, (run.end - first) / kStep);
          Departure departures[kStretch];
          for (std::ptrdiff_t i = 0; i < count; ++i) tracer.trace(run, first + i * kStep, departures[i]);
          for (std::ptrdiff_t i = 0; i < count; ++i) {
            own(first + i * kStep, tracer.template blend<Dims - 1>(departures[i].places, margin, departures[i].share));
          }
        }
      }
    };
    parallel_for(grid.runs.size(), 1 + kHeavyBlock / grid.layout.cells.x, block);
  }

 private:
  static constexpr std::ptrdiff_t kStretch = 16, kStep = kLanes;

  struct Departure {
    Places places;
    Floats share[Dims];
  };

  HWY_INLINE void trace(const Run& run, std::ptrdiff_t at, Departure& departure) const {
    Ints index = splat_int(0);
    unrolled<Dims>([&](auto along) HWY_ATTR {
      const float* u = velocity_[along] + at;
      const std::ptrdiff_t before = before_[along], after = after_[along];
      const Floats speed = (load(u) + load(u + after)) + (load(u - before) + load(u - before + after));
      const Ints cell = along == 0 ? lane_columns(run, at) + splat_int(1) : splat_int(run.first[along] + 1);
      const Floats place = hn::Min(hn::Max(hn::ConvertTo(kFloats, cell) + speed * splat(reach_), splat(first_[along])),
                                   splat(last_[along]));
      const Ints whole = hn::ConvertTo(kInts, place);
      departure.share[along] = place - hn::ConvertTo(kFloats, whole);
      index = index + (along == 0 ? whole : whole * splat_int(static_cast<std::int32_t>(stride_[along])));
    });
    departure.places = Places(index);
  }

  template <int Axis>
  HWY_INLINE Interpolated blend(const Places& places, const float* field, const Floats* share) const {
    if constexpr (Axis == 0) {
      const Places::Row row = places.row(field);
      return {lerp(row.first, row.second, share[0]), hn::Min(row.first, row.second), hn::Max(row.first, row.second)};
    } else {
      const Interpolated low = blend<Axis - 1>(places, field, share);
      const Interpolated high = blend<Axis - 1>(places, field + stride_[Axis], share);
      return {lerp(low.value, high.value, share[Axis]), hn::Min(low.least, high.least), hn::Max(low.most, high.most)};
    }
  }

  std::array<const float*, 3> velocity_;
  std::array<std::ptrdiff_t, 3> stride_, before_{}, after_{};
  std::array<float, 3> first_{}, last_{};
  float reach_;
};

// Semi-Lagrangian advection (Stam 1999) of one component q of the velocity u, and MacCormack's correction:
//   q̂(x) = q(x − u Δt),   q′(x) = q̂(x) + (q(x) − q̂(x + u Δt)) / 2
template <int Dims>
void advect_component(Fields& flow, int axis, AdvectionMethod method, float seconds) {
  const float* old = flow.velocity[axis].data();
  const float* area = flow.grid.area[axis].data();
  const bool corrected = method != AdvectionMethod::kSemiLagrangian;
  const bool curved = method == AdvectionMethod::kSecondOrder;
  float* result = flow.advected[axis].data();
  float* estimate = corrected ? flow.estimate.data() : result;
  float* least = flow.scratch[0].data();
  float* most = flow.scratch[1].data();
  const auto settled = [=, top = flow.top_speed()](Floats value, std::ptrdiff_t at) HWY_ATTR {
    return hn::IfThenElseZero(load(area + at) > splat(0), flush_tiny(hn::Min(hn::Max(value, splat(-top)), splat(top))));
  };

  Tracer<Dims>(flow, curved ? flow.arriving : flow.velocity, axis, -seconds)
      .sample(flow.grid, old, [=](std::ptrdiff_t at, Interpolated found) HWY_ATTR {
        store(settled(found.value, at), estimate + at);
        store(found.least, least + at);
        store(found.most, most + at);
      });
  if (!corrected) return;

  // Tracing the estimate forward again should give the old field, and misses it by twice the estimate's error (Selle,
  // Fedkiw, Kim, Liu and Rossignac 2008). A correction that passes the values which the estimate came from is dropped.
  // If it were only clamped, no peak would ever fall, and ripples two cells long would grow without limit.
  flow.extension.extend(axis, flow.estimate, 2);
  Tracer<Dims>(flow, curved ? flow.leaving : flow.velocity, axis, seconds)
      .sample(flow.grid, estimate, [=](std::ptrdiff_t at, Interpolated found) HWY_ATTR {
        const Floats value = load(estimate + at) + splat(0.5f) * (load(old + at) - found.value);
        const Mask within = hn::And(value >= load(least + at), value <= load(most + at));
        store(settled(hn::IfThenElse(within, value, load(estimate + at)), at), result + at);
      });
}

}  // namespace

// The midpoint rule. The velocity half a step ahead is c = u + (u − u_previous) / 2, and a path that ends or starts at
// a face has the mean velocity c ∓ (c · ∇) c Δt / 2. Differences serve for the second term, since interpolating would
// smooth the two ways unequally, and MacCormack's correction would then spin vortices up.
void paths_kernel(Fields& flow, float seconds, float ahead) {
  with_dimensions(flow.grid.layout, [&](auto dims) HWY_ATTR {
    constexpr int kDims = decltype(dims)::value;
    const auto u = pointers(flow.velocity, dims), c = pointers(flow.previous, dims);
    const auto arriving = pointers(flow.arriving, dims), leaving = pointers(flow.leaving, dims);
    const auto stride = strides(flow.grid.layout);
    over_runs(flow.grid, [=](const Run& /*run*/, std::ptrdiff_t at) HWY_ATTR {
      unrolled<kDims>([&](auto axis) HWY_ATTR {
        store(lerp(load(u[axis] + at), load(c[axis] + at), splat(-ahead)), c[axis] + at);
      });
    });
    const auto area = pointers(flow.grid.area, dims);
    over_runs(flow.grid, [=, reach = seconds / flow.grid.cell_size / 4](const Run& /*run*/,
                                                                        std::ptrdiff_t at) HWY_ATTR {
      unrolled<kDims>([&](auto axis) HWY_ATTR {
        const Floats own = load(c[axis] + at);
        Floats bend = splat(0);
        unrolled<kDims>([&](auto along) HWY_ATTR {
          const float *low = c[along] + at, *high = low + stride[along];
          const Floats speed =
              along == axis
                  ? own
                  : ((load(low) + load(high)) + (load(low - stride[axis]) + load(high - stride[axis]))) * splat(0.25f);
          bend = bend + speed * (load(c[axis] + at + stride[along]) - load(c[axis] + at - stride[along]));
        });
        bend = hn::IfThenElseZero(load(area[axis] + at) > splat(0), bend * splat(reach));
        store(own - bend, arriving[axis] + at);
        store(own + bend, leaving[axis] + at);
      });
    });
  });
}

void advect_components(Fields& flow, AdvectionMethod method, float seconds) {
  with_dimensions(flow.grid.layout, [&](auto dims) HWY_ATTR {
    for (int axis = 0; axis < dims; ++axis) advect_component<dims>(flow, axis, method, seconds);
  });
}

}  // namespace whorl::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::fluid {

HWY_EXPORT(paths_kernel);
HWY_EXPORT(advect_components);

void find_paths(Fields& flow, float seconds, float ahead) {
  HWY_DYNAMIC_DISPATCH(paths_kernel)(flow, seconds, ahead);
  // The faces of a high side may lie outside the runs.
  for (const SideFace& side : flow.grid.side_faces) {
    if (side.inward < 0)
      flow.arriving[side.axis][side.face] = flow.leaving[side.axis][side.face] = flow.velocity[side.axis][side.face];
  }
  flow.previous = flow.velocity;
}

void advect(Fields& flow, AdvectionMethod method, float seconds) {
  HWY_DYNAMIC_DISPATCH(advect_components)(flow, method, seconds);
  std::swap(flow.velocity, flow.advected);
}

}  // namespace whorl::fluid
#endif
