#include "core/parallel.h"
#include "flows/local_velocity.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "flows/local_velocity_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {

// Inverse distance weighting (Shepard 1968), with a soft core and a finite reach:
//   u = Σ w v / (Σ w + ε),   w = (max(1 − q / R², 0) / (1 + q))³,   q = distance² / smoothing²
// R is the reach. ε is the weight at about half of it, and lets the field fade out smoothly.
void local_velocity_kernel(std::span<const VelocitySample> samples, float smoothing, ConstVectors points,
                           std::size_t count, Vectors out) {
  constexpr float kFadingWeight = 1e-4f;
  const Floats per_square = splat(1 / (smoothing * smoothing));
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Floats3 point = Floats3::at(points, i);
    Floats3 sum = Floats3::all(glm::vec3(0));
    Floats weights = splat(kFadingWeight);
    for (const VelocitySample& sample : samples) {
      const Floats3 apart = point - Floats3::all(sample.place);
      const Floats q = lesser(dot(apart, apart) * per_square, splat(kSampleReach * kSampleReach));
      const Floats root = (splat(1) - q * splat(1 / (kSampleReach * kSampleReach))) / (splat(1) + q);
      const Floats weight = root * root * root;
      sum = sum + Floats3::all(sample.velocity) * weight;
      weights += weight;
    }
    (sum * (splat(1) / weights)).put(out, i);
  }
}

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl {

HWY_EXPORT(local_velocity_kernel);

void add_local_velocity(std::span<const VelocitySample> samples, float smoothing, std::span<const glm::vec3> points,
                        std::span<glm::vec3> velocities) {
  parallel_for(points.size(), kBatch, [&](std::size_t begin, std::size_t end) {
    for_each_batch(begin, end, [&](std::size_t first, std::size_t count) {
      Batch places{}, found{};
      for (std::size_t i = 0; i < count; ++i) places.set(i, points[first + i]);
      HWY_DYNAMIC_DISPATCH(local_velocity_kernel)(samples, smoothing, places, count, found);
      for (std::size_t i = 0; i < count; ++i) velocities[first + i] += found.get(i);
    });
  });
}

}  // namespace whorl
#endif
