// Diffusion, the two ends of a projection, and sums over the fluid.
#include "fluid/stages.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/stencil_kernels.cpp"
#include <hwy/foreach_target.h>

#include "fluid/loops-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::fluid::HWY_NAMESPACE {

// Backward Euler diffusion:  u′ − a (Σ neighbours' u′ − g u′) = u
//   a = ν Δt / h² is the spread, and g counts the neighbours and the sticky walls that pull on the face.
void diffuse_kernel(Fields& flow, int axis, float spread, int sweeps, float over_relaxation) {
  float* u = flow.velocity[axis].data();
  const float* friction = flow.grid.friction[axis].data();
  const auto stride = strides(flow.grid.layout);
  const auto work = pointers(flow.scratch, 2);
  // Faces at rest are zero in the work arrays, so the stencil can add all its neighbours without asking which count.
  over_runs(flow.grid, [=](const Run& /*run*/, std::ptrdiff_t at) HWY_ATTR {
    store(hn::IfThenElseZero(load(friction + at) > splat(0), load(u + at)), work[0] + at);
  });
  for (const WallDrag& drag : flow.grid.drags[axis]) u[drag.face] += spread * drag.velocity;

  for (int half = 0; half < 2 * sweeps; ++half) {
    const float* from = work[half % 2];
    float* to = half + 1 == 2 * sweeps ? u : work[1 - half % 2];
    with_dimensions(flow.grid.layout, [&](auto dims) HWY_ATTR {
      over_runs(flow.grid, [=](const Run& run, std::ptrdiff_t at) HWY_ATTR {
        Floats around = splat(0);
        unrolled<decltype(dims)::value>([&](auto along) HWY_ATTR {
          around = around + (load(from + at - stride[along]) + load(from + at + stride[along]));
        });
        const Floats own = load(from + at), grip = load(friction + at);
        const Floats change =
            (load(u + at) - own + splat(spread) * (around - grip * own)) / (splat(1) + splat(spread) * grip);
        const Ints colour = hn::And(lane_columns(run, at) + splat_int(run.first.y + run.first.z + half), splat_int(1));
        const Mask moves = hn::And(hn::RebindMask(kFloats, colour == splat_int(0)), grip > splat(0));
        store(hn::IfThenElse(moves, flush_tiny(own + splat(over_relaxation) * change), own), to + at);
      });
    });
  }
}

// The inflow −h ∇ · u = Σ over the axes of (A u) on the low face − (A u) on the high one. A is a face's open share.
double inflow_kernel(const Fields& flow, Array& inflow) {
  return with_dimensions(flow.grid.layout, [&](auto dims) HWY_ATTR {
    const auto u = pointers(flow.velocity, dims), area = pointers(flow.grid.area, dims);
    const auto stride = strides(flow.grid.layout);
    return over_runs(flow.grid, [=, to = inflow.data()](const Run& /*run*/, std::ptrdiff_t at) HWY_ATTR {
      Floats net = splat(0), squared = splat(0);
      unrolled<decltype(dims)::value>([&](auto axis) HWY_ATTR {
        const Floats low = load(area[axis] + at) * load(u[axis] + at);
        net = net + (low - load(area[axis] + at + stride[axis]) * load(u[axis] + at + stride[axis]));
        squared = squared + low * low;
      });
      store(net, to + at);
      return squared;
    });
  });
}

// The projection u −= ∇p, with the pressure p in units that make its gradient the difference across a face.
void gradient_kernel(Fields& flow, const Array& pressure) {
  // Tiny velocities are set to zero, long before their squares would be slow denormals.
  const float still = 1e-7f * flow.grid.cell_size;
  with_dimensions(flow.grid.layout, [&](auto dims) HWY_ATTR {
    const auto u = pointers(flow.velocity, dims), area = pointers(flow.grid.area, dims);
    const auto stride = strides(flow.grid.layout);
    over_runs(flow.grid, [=, p = pressure.data()](const Run& /*run*/, std::ptrdiff_t at) HWY_ATTR {
      unrolled<decltype(dims)::value>([&](auto axis) HWY_ATTR {
        const Floats value = load(u[axis] + at) - (load(p + at) - load(p + at - stride[axis]));
        const Mask moves = hn::And(load(area[axis] + at) > splat(0), hn::Abs(value) > splat(still));
        store(hn::IfThenElseZero(moves, value), u[axis] + at);
      });
    });
  });
}

void anticipate_kernel(Fields& flow, const Array& pressure) {
  with_dimensions(flow.grid.layout, [&](auto dims) HWY_ATTR {
    const auto u = pointers(flow.velocity, dims), area = pointers(flow.grid.area, dims);
    const auto stride = strides(flow.grid.layout);
    over_runs(flow.grid, [=, p = pressure.data()](const Run& /*run*/, std::ptrdiff_t at) HWY_ATTR {
      unrolled<decltype(dims)::value>([&](auto axis) HWY_ATTR {
        const Floats gradient = load(p + at) - load(p + at - stride[axis]);
        store(load(u[axis] + at) - hn::IfThenElseZero(load(area[axis] + at) > splat(0), gradient), u[axis] + at);
      });
    });
  });
}

void add_and_scale_kernel(const Grid& grid, Array& sum, const Array& added, float factor) {
  over_runs(grid, [=, to = sum.data(), from = added.data()](const Run& /*run*/, std::ptrdiff_t at)
                      HWY_ATTR { store(flush_tiny((load(to + at) + load(from + at)) * splat(factor)), to + at); });
}

void scale_kernel(Fields& flow, float factor) {
  for (int axis = 0; axis < flow.grid.layout.dimensions; ++axis) {
    float* u = flow.velocity[axis].data();
    over_runs(flow.grid, [=, area = flow.grid.area[axis].data()](const Run& /*run*/, std::ptrdiff_t at) HWY_ATTR {
      store(hn::IfThenElse(load(area + at) > splat(0), load(u + at) * splat(factor), load(u + at)), u + at);
    });
  }
}

// Σ A u² and Σ A |h ∇u|², over the faces.
FlowSums flow_sums_kernel(const Fields& flow) {
  const int dimensions = flow.grid.layout.dimensions;
  const auto stride = strides(flow.grid.layout);
  FlowSums sums;
  for (int axis = 0; axis < dimensions; ++axis) {
    const float *u = flow.velocity[axis].data(), *area = flow.grid.area[axis].data();
    sums.squared_speed += over_runs(flow.grid, [=](const Run& /*run*/, std::ptrdiff_t at)
                                                   HWY_ATTR { return load(area + at) * load(u + at) * load(u + at); });
    sums.squared_gradient += over_runs(flow.grid, [=](const Run& /*run*/, std::ptrdiff_t at) HWY_ATTR {
      Floats sum = splat(0);
      for (int along = 0; along < dimensions; ++along) {
        const Floats difference = load(u + at + stride[along]) - load(u + at);
        sum = sum + lesser(load(area + at), load(area + at + stride[along])) * difference * difference;
      }
      return sum;
    });
  }
  return sums;
}

double squares_kernel(const Grid& grid, const Array& values) {
  const glm::ivec3 cells = grid.layout.cells;
  return over_runs(grid, [=, from = values.data()](const Run& run, std::ptrdiff_t at) HWY_ATTR {
    const bool row_inside = run.first.y >= 0 && run.first.y < cells.y && run.first.z >= 0 && run.first.z < cells.z;
    const Ints column = lane_columns(run, at);
    const auto inside = hn::And(column > splat_int(-1), column < splat_int(row_inside ? cells.x : 0));
    return hn::IfThenElseZero(hn::RebindMask(kFloats, inside), load(from + at) * load(from + at));
  });
}

}  // namespace whorl::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::fluid {

HWY_EXPORT(diffuse_kernel);
HWY_EXPORT(inflow_kernel);
HWY_EXPORT(gradient_kernel);
HWY_EXPORT(anticipate_kernel);
HWY_EXPORT(add_and_scale_kernel);
HWY_EXPORT(scale_kernel);
HWY_EXPORT(flow_sums_kernel);
HWY_EXPORT(squares_kernel);

void diffuse(Fields& flow, int axis, float spread, int sweeps, float over_relaxation) {
  HWY_DYNAMIC_DISPATCH(diffuse_kernel)(flow, axis, spread, sweeps, over_relaxation);
}

double find_inflow(const Fields& flow, Array& inflow) {
  const double squares = HWY_DYNAMIC_DISPATCH(inflow_kernel)(flow, inflow);
  for (const SideFace& side : flow.grid.side_faces) {
    if (side.kind == Side::Kind::kInflow)
      inflow[side.cell] += static_cast<float>(side.inward) * side.area * side.velocity;
  }
  return squares;
}

void subtract_gradient(Fields& flow, const Array& pressure) { HWY_DYNAMIC_DISPATCH(gradient_kernel)(flow, pressure); }
void anticipate_gradient(Fields& flow, const Array& pressure) {
  HWY_DYNAMIC_DISPATCH(anticipate_kernel)(flow, pressure);
}
void add_and_scale(const Grid& grid, Array& sum, const Array& added, float factor) {
  HWY_DYNAMIC_DISPATCH(add_and_scale_kernel)(grid, sum, added, factor);
}
void scale_velocity(Fields& flow, float factor) { HWY_DYNAMIC_DISPATCH(scale_kernel)(flow, factor); }
FlowSums sum_flow(const Fields& flow) { return HWY_DYNAMIC_DISPATCH(flow_sums_kernel)(flow); }
double sum_squares(const Grid& grid, const Array& values) { return HWY_DYNAMIC_DISPATCH(squares_kernel)(grid, values); }

}  // namespace whorl::fluid
#endif
