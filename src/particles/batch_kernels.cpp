#include <algorithm>

#include "particles/batch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/batch_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {

/// out = a × a_share + b × b_share
void mix_vectors(Vectors a, float a_share, Vectors b, float b_share, std::size_t count, Vectors out) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (std::size_t i = 0; i < padded(count); i += kLanes) {
      store(load(a[axis] + i) * splat(a_share) + load(b[axis] + i) * splat(b_share), out[axis] + i);
    }
  }
}

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl {

HWY_EXPORT(mix_vectors);

void mean_velocity(Integrator integrator, BatchField velocity, Vectors points, std::size_t count, float seconds,
                   Vectors mean) {
  const auto mix = HWY_DYNAMIC_DISPATCH(mix_vectors);
  Batch trial, slope;
  const auto sample_ahead = [&](Vectors direction, float share, Vectors out) {
    mix(points, 1, direction, share * seconds, count, trial);
    velocity(trial, count, out);
  };
  velocity(points, count, mean);
  if (integrator == Integrator::kMidpoint) sample_ahead(mean, 0.5f, mean);
  if (integrator != Integrator::kRk4) return;
  sample_ahead(mean, 0.5f, slope);
  mix(mean, 1.0f / 6, slope, 1.0f / 3, count, mean);
  sample_ahead(slope, 0.5f, slope);
  mix(mean, 1, slope, 1.0f / 3, count, mean);
  sample_ahead(slope, 1, slope);
  mix(mean, 1, slope, 1.0f / 6, count, mean);
}

void sample_in_batches(BatchField field, std::span<const glm::vec3> points, std::span<glm::vec3> out) {
  Batch places{}, results;
  for (std::size_t first = 0; first < points.size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, points.size() - first);
    for (std::size_t i = 0; i < count; ++i) Vectors(places).set(i, points[first + i]);
    field(places, count, results);
    for (std::size_t i = 0; i < count; ++i) out[first + i] = Vectors(results).get(i);
  }
}

}  // namespace whorl
#endif
