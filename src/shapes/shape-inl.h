// A Shape's functions for kernels. Like core/simd-inl.h, it is included once for each target.
#if defined(WHORL_SHAPES_SHAPE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_SHAPES_SHAPE_INL_H
#undef WHORL_SHAPES_SHAPE_INL_H
#else
#define WHORL_SHAPES_SHAPE_INL_H
#endif

#include "core/vectors-inl.h"
#include "shapes/shape.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {

/// The signed distance to a disc's rim, and its gradient: the outward normal.
struct Rim {
  Floats distance;
  Floats2 normal;
};

HWY_INLINE Rim nearest_rim(const Shape& disc, Floats2 point) {
  Floats2 r = point - Floats2::all(disc.centre);
  // At the very centre, the normal points to the right.
  r.x = hn::IfThenElse(dot(r, r) < splat(1e-12f), splat(1e-3f), r.x);
  const Floats from_centre = length(r);
  return {from_centre - splat(disc.radius), r * (splat(1) / from_centre)};
}

HWY_INLINE Mask contains(const Shape& disc, Floats2 point) {
  const Floats2 r = point - Floats2::all(disc.centre);
  return dot(r, r) < splat(disc.radius * disc.radius);
}

/// For a shape with a figure. Calls visit(i, distance, slope) for each point of a batch that is nearer to the rim than
/// `within`, or inside it. Most are not, so those that may be are first gathered with no branch.
template <typename Visit>
HWY_INLINE void for_points_near(const Shape& shape, ConstVectors points, std::size_t count, float within,
                                const Visit& visit) {
  const DistanceField& field = shape.figure->distances;
  const float limit = within / shape.size + 2 * field.cell();
  const glm::vec2 half = glm::min(shape.figure->half + limit, field.half());
  const Floats cosine = splat(shape.heading.x), sine = splat(shape.heading.y), per_size = splat(1 / shape.size);
  alignas(64) Scalars xs, ys;
  std::array<std::int32_t, kBatch + kMaxLanes> near;
  std::size_t found = 0;
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Floats2 r = Floats2::at(points, i) - Floats2::all(shape.centre);
    const Floats x = (r.x * cosine + r.y * sine) * per_size, y = (r.y * cosine - r.x * sine) * per_size;
    store(x, &xs[i]);
    store(y, &ys[i]);
    const Mask in_box =
        hn::And(hn::FirstN(kFloats, count - i), hn::And(hn::Abs(x) < splat(half.x), hn::Abs(y) < splat(half.y)));
    const Ints indices = lane_numbers(kInts) + splat_int(static_cast<std::int32_t>(i));
    hn::StoreU(hn::Compress(indices, hn::RebindMask(kInts, in_box)), kInts, &near[found]);
    found += hn::CountTrue(kFloats, in_box);
  }
  std::size_t kept = 0;
  for (const std::int32_t i : std::span(near).first(found)) {
    near[kept] = i;
    kept += field.roughly_at({xs[i], ys[i]}) < limit ? 1 : 0;
  }
  std::array<DistanceField::Sample, kBatch> samples;
  for (std::size_t k = 0; k < kept; ++k) samples[k] = field.within_at({xs[near[k]], ys[near[k]]});
  for (std::size_t k = 0; k < kept; ++k) {
    const float distance = samples[k].distance * shape.size;
    if (distance < within) visit(static_cast<std::size_t>(near[k]), distance, shape.turned(samples[k].slope));
  }
}

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
