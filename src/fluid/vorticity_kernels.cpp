#include <algorithm>
#include <glm/common.hpp>

#include "fluid/stages.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/vorticity_kernels.cpp"
#include <hwy/foreach_target.h>

#include "fluid/loops-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::fluid::HWY_NAMESPACE {
namespace {

/// Calls body(axis) for the axes that a spin can have: z alone in a flat fluid.
template <int Dims, typename Body>
HWY_INLINE void for_spin_axes(const Body& body) {
  unrolled<3>([&](auto axis) HWY_ATTR {
    if constexpr (Dims == 3 || axis == 2) body(axis);
  });
}

template <int Dims>
void curl(Flow& flow) {
  const auto u = pointers(flow.velocity, Dims);
  const auto spin = pointers(flow.vorticity, 3);
  const auto stride = strides(flow.grid.layout);
  const float scale = 0.25f / flow.grid.cell_size;
  over_runs(flow.grid, [=](const Run& /*run*/, std::ptrdiff_t at) HWY_ATTR {
    const auto slope = [&](int of, int along) HWY_ATTR {
      const float *above = u[of] + at + stride[along], *below = u[of] + at - stride[along];
      return (load(above) + load(above + stride[of])) - (load(below) + load(below + stride[of]));
    };
    for_spin_axes<Dims>([&](auto axis) HWY_ATTR {
      const int a = (axis + 1) % 3, b = (axis + 2) % 3;
      store((slope(b, a) - slope(a, b)) * splat(scale), spin[axis] + at);
    });
  });
}

template <int Dims>
void confine(Flow& flow, float strength) {
  const auto u = pointers(flow.velocity, Dims), force = pointers(flow.scratch, Dims);
  const auto spin = pointers(flow.vorticity, 3);
  const auto area = pointers(flow.grid.area, Dims);
  const auto stride = strides(flow.grid.layout);
  float* size = flow.estimate.data();
  over_runs(flow.grid, [=](const Run& /*run*/, std::ptrdiff_t at) HWY_ATTR {
    Floats squared = splat(0);
    for_spin_axes<Dims>([&](auto axis) HWY_ATTR { squared = squared + load(spin[axis] + at) * load(spin[axis] + at); });
    store(hn::Sqrt(squared), size + at);
  });
  over_runs(flow.grid, [=, push = strength * flow.grid.cell_size / 2](const Run& /*run*/, std::ptrdiff_t at) HWY_ATTR {
    Floats uphill[3] = {splat(0), splat(0), splat(0)}, w[3] = {splat(0), splat(0), splat(0)};
    for_spin_axes<Dims>([&](auto axis) HWY_ATTR { w[axis] = load(spin[axis] + at); });
    const Floats here = load(size + at);
    // Where the vorticity is all but even, the way uphill is only noise; this lets the force fade there.
    Floats squared = splat(1e-4f) * here * here + splat(1e-30f);
    unrolled<Dims>([&](auto axis) HWY_ATTR {
      const std::ptrdiff_t above = at + stride[axis];
      uphill[axis] = load(area[axis] + above) * (load(size + above) - here) +
                     load(area[axis] + at) * (here - load(size + at - stride[axis]));
      squared = squared + uphill[axis] * uphill[axis];
    });
    const Floats scale = splat(push) / hn::Sqrt(squared);
    unrolled<Dims>([&](auto axis) HWY_ATTR {
      const int a = (axis + 1) % 3, b = (axis + 2) % 3;
      store((uphill[a] * w[b] - uphill[b] * w[a]) * scale, force[axis] + at);
    });
  });
  over_runs(flow.grid, [=](const Run& /*run*/, std::ptrdiff_t at) HWY_ATTR {
    unrolled<Dims>([&](auto axis) HWY_ATTR {
      store(load(u[axis] + at) + (load(force[axis] + at) + load(force[axis] + at - stride[axis])), u[axis] + at);
    });
  });
}

/// Adds one whirl to the faces of one axis, in the slices from `begin` to `end` along the grid's last axis.
void add_whirl(Flow& flow, const Whirl& whirl, int axis, int begin, int end) {
  const Grid& grid = flow.grid;
  const Layout& layout = grid.layout;
  const int last = layout.dimensions - 1;
  glm::vec3 centre = (whirl.centre - grid.face_centre({0, 0, 0}, axis)) / grid.cell_size;
  if (last == 1) centre.z = 0;
  const float radius = whirl.radius / grid.cell_size;
  const glm::vec3 faces(layout.cells + unit(axis));
  glm::ivec3 low(glm::clamp(glm::ceil(centre - radius), glm::vec3(0), faces));
  glm::ivec3 high(glm::clamp(glm::ceil(centre + radius), glm::vec3(0), faces));
  low[last] = std::max(low[last], begin);
  high[last] = std::min(high[last], end);
  const int a = (axis + 1) % 3, b = (axis + 2) % 3;
  glm::vec3 slope(0);
  slope[b] = whirl.spin[a] * grid.cell_size;
  slope[a] = -whirl.spin[b] * grid.cell_size;
  const float falloff = 1 / (radius * radius);
  for_each_cell(low, {std::min(low.x + 1, high.x), high.y, high.z}, [&](glm::ivec3 first) HWY_ATTR {
    const glm::vec3 offset = glm::vec3(first) - centre;
    const float room = 1 - (offset.y * offset.y + offset.z * offset.z) * falloff;
    if (room <= 0) return;
    float* u = flow.velocity[axis].data() + layout.index(first) - first.x;
    const float* area = grid.area[axis].data() + layout.index(first) - first.x;
    for (int i = low.x; i < high.x; i += static_cast<int>(kLanes)) {
      // The last vector steps back so as to end within the row, which another thread may be following.
      const int at = std::min(i, layout.stride.y - Layout::kMargin - static_cast<int>(kLanes));
      const Floats column = hn::Iota(kFloats, 0) + splat(static_cast<float>(at));
      const Floats x = column - splat(centre.x);
      const Floats fade = splat(room) - x * x * splat(falloff);
      const Floats added = (x * splat(slope.x) + splat(offset.y * slope.y + offset.z * slope.z)) * fade * fade;
      const Mask in_range = hn::And(column >= splat(static_cast<float>(i)), column < splat(static_cast<float>(high.x)));
      const Mask reached = hn::And(in_range, hn::And(fade > splat(0), load(area + at) > splat(0)));
      store(hn::IfThenElse(reached, load(u + at) + added, load(u + at)), u + at);
    }
  });
}

}  // namespace

void curl_kernel(Flow& flow) {
  with_dimensions(flow.grid.layout, [&](auto dims) HWY_ATTR { curl<dims>(flow); });
}

void confine_kernel(Flow& flow, float strength) {
  with_dimensions(flow.grid.layout, [&](auto dims) HWY_ATTR { confine<dims>(flow, strength); });
}

void whirls_kernel(Flow& flow, std::span<const Whirl> whirls) {
  const Layout& layout = flow.grid.layout;
  const int last = layout.dimensions - 1;
  // Each slab takes every whirl in turn, so overlapping whirls add up in the same order on any number of threads.
  parallel_for(layout.cells[last] + 1, 8 + kLightBlock / layout.stride[last],
               [&](std::size_t begin, std::size_t end) HWY_ATTR {
                 for (const Whirl& whirl : whirls) {
                   for (int axis = 0; axis <= last; ++axis)
                     add_whirl(flow, whirl, axis, static_cast<int>(begin), static_cast<int>(end));
                 }
               });
}

}  // namespace whorl::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::fluid {

HWY_EXPORT(curl_kernel);
HWY_EXPORT(confine_kernel);
HWY_EXPORT(whirls_kernel);

void find_vorticity(Flow& flow) { HWY_DYNAMIC_DISPATCH(curl_kernel)(flow); }
void confine_vorticity(Flow& flow, float strength) { HWY_DYNAMIC_DISPATCH(confine_kernel)(flow, strength); }
void add_whirls(Flow& flow, std::span<const Whirl> whirls) { HWY_DYNAMIC_DISPATCH(whirls_kernel)(flow, whirls); }

}  // namespace whorl::fluid
#endif
