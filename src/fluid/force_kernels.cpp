#include <algorithm>
#include <glm/common.hpp>

#include "fluid/stages.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/force_kernels.cpp"
#include <hwy/foreach_target.h>

#include "fluid/loops-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::fluid::HWY_NAMESPACE {
namespace {

// u += ω × r · (1 − r²/a²)², at an offset r within the radius a of a whirl whose spin is ω.
/// Adds one whirl to the faces of one axis, in the slices from `begin` to `end` along the grid's last axis.
void add_whirl(Fields& flow, const Whirl& whirl, int axis, int begin, int end) {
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
      // The last vector steps back so as to end within the row, since another thread may own the next.
      const int at = std::min(i, layout.stride.y - Layout::kMargin - static_cast<int>(kLanes));
      const Floats column = lane_numbers(kFloats) + splat(static_cast<float>(at));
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

void whirls_kernel(Fields& flow, std::span<const Whirl> whirls) {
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

// u += s (V − n (n · V) + Ω × x − u) at each point x of the shell, whose normal is n. The wall slides at V and spins at
// Ω, and s is the drag's share.
void shell_kernel(Fields& flow, const ShellDrag& drag) {
  const Grid& grid = flow.grid;
  unrolled<3>([&](auto axis) HWY_ATTR {
    if (axis >= grid.layout.dimensions) return;
    constexpr int kA = (axis + 1) % 3, kB = (axis + 2) % 3;
    float* u = flow.velocity[axis].data();
    const glm::vec3 start = grid.face_centre({0, 0, 0}, axis);
    over_runs(grid, [=, size = grid.cell_size](const Run& run, std::ptrdiff_t at) HWY_ATTR {
      const Floats p[3] = {splat(start.x) + hn::ConvertTo(kFloats, lane_columns(run, at)) * splat(size),
                           splat(start.y + static_cast<float>(run.first.y) * size),
                           splat(start.z + static_cast<float>(run.first.z) * size)};
      const Floats squared = p[0] * p[0] + (p[1] * p[1] + p[2] * p[2] + splat(1e-12f));
      const Floats outward = p[0] * splat(drag.slide.x) + (p[1] * splat(drag.slide.y) + p[2] * splat(drag.slide.z));
      const Floats wall = splat(drag.slide[axis]) - p[axis] * outward / squared +
                          (splat(drag.spin[kA]) * p[kB] - splat(drag.spin[kB]) * p[kA]);
      const Floats share =
          hn::IfThenElseZero(squared >= splat(drag.inner_radius * drag.inner_radius), splat(drag.share));
      store(lerp(load(u + at), wall, share), u + at);
    });
  });
}

}  // namespace whorl::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::fluid {

HWY_EXPORT(whirls_kernel);
HWY_EXPORT(shell_kernel);

void add_whirls(Fields& flow, std::span<const Whirl> whirls) { HWY_DYNAMIC_DISPATCH(whirls_kernel)(flow, whirls); }
void drag_shell(Fields& flow, const ShellDrag& drag) { HWY_DYNAMIC_DISPATCH(shell_kernel)(flow, drag); }

}  // namespace whorl::fluid
#endif
