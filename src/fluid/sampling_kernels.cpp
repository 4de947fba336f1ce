#include <algorithm>

#include "fluid/fluid.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/sampling_kernels.cpp"
#include <hwy/foreach_target.h>

#include "fluid/sample-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::fluid::HWY_NAMESPACE {

using namespace whorl::HWY_NAMESPACE;

namespace {

// The caller's arrays need not be padded.
HWY_INLINE Floats load_up_to(const float* from, std::size_t count) {
  if (count >= kLanes) return load(from);
  float lanes[kLanes] = {};
  std::copy_n(from, count, lanes);
  return load(lanes);
}

HWY_INLINE void store_up_to(Floats values, float* to, std::size_t count) {
  if (count >= kLanes) return store(values, to);
  float lanes[kLanes];
  store(values, lanes);
  std::copy_n(lanes, count, to);
}

}  // namespace

HWY_FLATTEN void faces_kernel(const VelocityGrid& shared, int dimensions, ConstVectors points, std::size_t count,
                              Vectors velocities) {
  const VelocityGrid grid = shared;
  for (std::size_t i = 0; i < count; i += kLanes) {
    const std::size_t left = count - i;
    const Floats x = load_up_to(points[0] + i, left), y = load_up_to(points[1] + i, left);
    Floats vx, vy, vz;
    if (dimensions == 2) {
      sample_fluid(grid, x, y, vx, vy);
    } else {
      sample_fluid(grid, x, y, load_up_to(points[2] + i, left), vx, vy, vz);
      store_up_to(vz, velocities[2] + i, left);
    }
    store_up_to(vx, velocities[0] + i, left);
    store_up_to(vy, velocities[1] + i, left);
  }
}

HWY_FLATTEN void centres_kernel(const VelocityGrid& grid, int dimensions, const float* centres, ConstVectors points,
                                std::size_t count, float* values) {
  for (std::size_t i = 0; i < count; i += kLanes) {
    const auto weights = [&](int axis, std::int32_t stride) HWY_ATTR {
      // The margin holds no values, so points stay among the centres.
      const float first = grid.origin[axis] + 0.5f / grid.cells_per_unit;
      const float last = first + static_cast<float>(grid.cells[axis] - 1) / grid.cells_per_unit;
      return AxisWeights(grid, axis, stride, clamp(load_up_to(points[axis] + i, count - i), splat(first), splat(last)));
    };
    const AxisWeights wx = weights(0, 1), wy = weights(1, grid.stride_y);
    const auto in_plane = [&](const Places& places, const float* plane) HWY_ATTR {
      return wy.over_centres([&](int j) HWY_ATTR { return places.between(plane + j * grid.stride_y, wx.share); });
    };
    Floats value;
    if (dimensions == 2) {
      value = in_plane(Places(wx.offset + wy.offset), centres);
    } else {
      const AxisWeights wz = weights(2, grid.stride_z);
      const Places places(wx.offset + wy.offset + wz.offset);
      value = wz.over_centres([&](int k) HWY_ATTR { return in_plane(places, centres + k * grid.stride_z); });
    }
    store_up_to(value, values + i, count - i);
  }
}

}  // namespace whorl::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::fluid {

HWY_EXPORT(faces_kernel);
HWY_EXPORT(centres_kernel);

void sample_faces(const VelocityGrid& grid, int dimensions, ConstVectors points, std::size_t count,
                  Vectors velocities) {
  HWY_DYNAMIC_DISPATCH(faces_kernel)(grid, dimensions, points, count, velocities);
}

void sample_centres(const VelocityGrid& grid, int dimensions, const float* centres, ConstVectors points,
                    std::size_t count, float* values) {
  HWY_DYNAMIC_DISPATCH(centres_kernel)(grid, dimensions, centres, points, count, values);
}

}  // namespace whorl::fluid
#endif
