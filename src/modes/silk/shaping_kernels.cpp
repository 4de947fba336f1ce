#include "modes/silk/shaping.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "modes/silk/shaping_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::silk::HWY_NAMESPACE {

using namespace whorl::HWY_NAMESPACE;

/// Bridson's ramp from 0 at a wall to 1 at a distance of 1. It leaves the wall with a slope, so the flow slips along
/// it, and meets 1 with no kink in the velocity or its gradient.
struct Ramp {
  Floats value, slope;

  HWY_INLINE explicit Ramp(Floats distance) {
    const Floats r = hn::Min(hn::Max(distance, splat(-1)), splat(1));
    const Floats square = r * r, rest = splat(1) - square;
    value = r * ((square * splat(3.0f / 8) - splat(10.0f / 8)) * square + splat(15.0f / 8));
    slope = rest * rest * splat(15.0f / 8);
  }
};

/// The ramp from the nearer of two walls on one axis, with its slope along that axis.
HWY_INLINE Ramp ramp_between(Floats x, float low, float high, float per_unit) {
  const Floats offset = x - splat((low + high) / 2);
  Ramp ramp((splat((high - low) / 2) - hn::Abs(offset)) * splat(per_unit));
  ramp.slope = ramp.slope * hn::CopySign(splat(per_unit), hn::Neg(offset));
  return ramp;
}

void curl_within(const Inputs& points, std::size_t count, float gain, const Box& reach, float margin,
                 const Stream& stream) {
  const auto [x, y, z] = points;
  const auto [vx, vy, vz] = stream.velocity;
  const Box box = reach;
  const float per_unit = margin > 0 ? 1 / margin : 0;
  for (std::size_t i = 0; i < count; i += kLanes) {
    Floats psi = load(stream.psi + i), along_x = load(vx + i), along_y = load(vy + i);
    Floats weight = splat(gain);
    if (margin > 0) {
      const Ramp across = ramp_between(load(x + i), box.min.x, box.max.x, per_unit);
      const Ramp down = ramp_between(load(y + i), box.min.y, box.max.y, per_unit);
      along_x = (along_x * across.value + psi * across.slope) * down.value;
      along_y = (along_y * down.value + psi * down.slope) * across.value;
      psi = psi * across.value * down.value;
    }
    store(psi * weight, stream.psi + i);
    store(along_y * weight, vx + i);
    store(hn::Neg(along_x * weight), vy + i);
  }
}

/// The potential is b · (velocity × r) / (D − 1) with the bump b = (1 − r²/radius²)⁴, and this is its curl.
template <int D>
HWY_INLINE void add_push(const Inputs& points, std::size_t count, Push push, glm::vec3 tile, Stream stream) {
  const Floats per_square = splat(1 / (push.radius * push.radius));
  for (std::size_t i = 0; i < count; i += kLanes) {
    Floats r[D], square = splat(0), ahead = splat(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < D; ++axis) {
      r[axis] = load(points[axis] + i) - splat(push.centre[axis]);
      if (tile.x > 0) r[axis] = r[axis] - splat(tile[axis]) * nearest(r[axis] / splat(tile[axis]));
      square = square + r[axis] * r[axis];
      ahead = ahead + r[axis] * splat(push.velocity[axis]);
    }
    const Floats near = greater(splat(1) - square * per_square, splat(0));
    const Floats cube = near * near * near, bump = cube * near;
    const Floats falloff = cube * per_square * splat(8.0f / (D - 1));
#pragma GCC unroll 3
    for (int axis = 0; axis < D; ++axis) {
      const Floats jet = splat(push.velocity[axis]) * (bump - falloff * square) + r[axis] * (falloff * ahead);
      store(load(stream.velocity[axis] + i) + jet, stream.velocity[axis] + i);
    }
    if (D == 2 && stream.psi != nullptr) {
      const Floats beside = splat(push.velocity.x) * r[1] - splat(push.velocity.y) * r[0];
      store(load(stream.psi + i) + bump * beside, stream.psi + i);
    }
  }
}

void add_pushes(const Inputs& points, std::size_t count, int dimensions, std::span<const Push> pushes, float gain,
                glm::vec3 tile, const Stream& stream) {
  for (Push push : pushes) {
    push.velocity *= gain;
    // A push that met its own image would end at a cliff.
    for (int axis = 0; axis < dimensions && tile.x > 0; ++axis) push.radius = std::min(push.radius, tile[axis] / 2);
    if (dimensions == 2) {
      add_push<2>(points, count, push, tile, stream);
    } else {
      add_push<3>(points, count, push, tile, stream);
    }
  }
}

void flow_around(const Inputs& points, std::size_t count, const Island& island, const Stream& stream) {
  const Floats per_unit = splat(1 / island.band), level = splat(island.level);
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Floats dx = load(points[0] + i) - splat(island.centre.x), dy = load(points[1] + i) - splat(island.centre.y);
    const Floats distance = greater(hn::Sqrt(dx * dx + dy * dy), splat(1e-3f));
    const Floats inverse = splat(1) / distance, nx = dx * inverse, ny = dy * inverse;
    const Mask inside = distance < splat(island.radius);
    const Ramp ramp(hn::IfThenZeroElse(inside, (distance - splat(island.radius)) * per_unit));
    Floats vx = load(stream.velocity[0] + i), vy = load(stream.velocity[1] + i);
    if (stream.psi != nullptr) {
      const Floats above = load(stream.psi + i) - level;
      const Floats around = above * ramp.slope * per_unit;
      store(level + above * ramp.value, stream.psi + i);
      vx = vx * ramp.value + around * ny;
      vy = vy * ramp.value - around * nx;
    } else {
      const Floats outward = (vx * nx + vy * ny) * (splat(1) - ramp.value);
      vx = vx - outward * nx;
      vy = vy - outward * ny;
    }
    store(hn::IfThenZeroElse(inside, vx), stream.velocity[0] + i);
    store(hn::IfThenZeroElse(inside, vy), stream.velocity[1] + i);
  }
}

}  // namespace whorl::silk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::silk {

HWY_EXPORT(curl_within);
HWY_EXPORT(add_pushes);
HWY_EXPORT(flow_around);

void curl_within(const Inputs& points, std::size_t count, float gain, const Box& reach, float margin,
                 const Stream& stream) {
  HWY_DYNAMIC_DISPATCH(curl_within)(points, count, gain, reach, margin, stream);
}

void add_pushes(const Inputs& points, std::size_t count, int dimensions, std::span<const Push> pushes, float gain,
                glm::vec3 tile, const Stream& stream) {
  HWY_DYNAMIC_DISPATCH(add_pushes)(points, count, dimensions, pushes, gain, tile, stream);
}

void flow_around(const Inputs& points, std::size_t count, const Island& island, const Stream& stream) {
  HWY_DYNAMIC_DISPATCH(flow_around)(points, count, island, stream);
}

}  // namespace whorl::silk
#endif
