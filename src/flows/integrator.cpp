// With k₁ = v(x), k₂ = v(x + k₁ h/2), k₃ = v(x + k₂ h/2) and k₄ = v(x + k₃ h), a step of length h moves a point by
//   Euler: h k₁     midpoint: h k₂     RK4: h (k₁ + 2 k₂ + 2 k₃ + k₄) / 6
#include "flows/integrator.h"

#include "flows/arrays.h"

namespace whorl {
namespace {

/// Writes k₁, k₂, or for RK4 the sum of the four stages with these weights.
void sum_stages(Integrator integrator, BatchField field, ConstVectors points, std::size_t count, float seconds,
                const std::array<float, 4>& weights, Vectors sum) {
  const int axes = points[2] == nullptr ? 2 : 3;
  Batch trial, stage;
  const auto sample_ahead = [&](ConstVectors along, float time, Vectors found) {
    for (int axis = 0; axis < axes; ++axis) add_scaled(points[axis], time, along[axis], count, trial[axis]);
    field(trial, count, found);
  };
  field(points, count, sum);
  if (integrator == Integrator::kMidpoint) sample_ahead(sum, seconds / 2, sum);
  if (integrator != Integrator::kRk4) return;
  for (int k = 1; k < 4; ++k) {
    sample_ahead(k == 1 ? sum : stage, k == 3 ? seconds : seconds / 2, stage);
    for (int axis = 0; axis < axes; ++axis) {
      if (k == 1 && weights[0] != 1) rescale(-0.0f, weights[0], sum[axis], count, sum[axis]);
      add_scaled(sum[axis], weights[k], stage[axis], count, sum[axis]);
    }
  }
}

}  // namespace

Param& declare_integrator(ParamTable& table, Integrator& integrator) {
  return table.add("particles.integrator", integrator, {"euler", "midpoint", "rk4"})
      .help("How a step follows the flow. Euler drifts off curved paths; midpoint and RK4 sample 2 and 4 times.");
}

// RK4 as k₁/6 + k₂/3 + k₃/3 + k₄/6.
void mean_velocity(Integrator integrator, BatchField field, ConstVectors points, std::size_t count, float seconds,
                   Vectors mean) {
  sum_stages(integrator, field, points, count, seconds, {1.0f / 6, 1.0f / 3, 1.0f / 3, 1.0f / 6}, mean);
}

// RK4 as (k₁ + 2 k₂ + 2 k₃ + k₄) · (h/6).
void advect(Integrator integrator, BatchField field, Vectors points, std::size_t count, float seconds, Vectors motion) {
  Batch sum;
  sum_stages(integrator, field, points, count, seconds, {1, 2, 2, 1}, sum);
  for (int axis = 0; axis < 3 && points[axis] != nullptr; ++axis) {
    accumulate(integrator == Integrator::kRk4 ? seconds / 6 : seconds, sum[axis], count, motion[axis], points[axis]);
  }
}

}  // namespace whorl
