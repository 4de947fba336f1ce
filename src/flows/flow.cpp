#include "flows/flow.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"
#include "flows/arrays.h"

namespace whorl {

void Flow::sample_with_gaps(std::span<const glm::vec3> points, std::span<glm::vec3> velocities) const {
  const auto field = [this](ConstVectors at, std::size_t count, Vectors out) { exact_velocity(at, count, out); };
  sample_in_batches(field, points, velocities);
}

void Flow::sample(std::span<const glm::vec3> points, std::span<glm::vec3> velocities) const {
  sample_with_gaps(points, velocities);
  if (scales_.has_gaps)
    std::ranges::replace_if(
        velocities, [](glm::vec3 one) { return std::isnan(one.x); }, glm::vec3(0));
}

Divergence Flow::divergence(const Box& box, const Obstacles& obstacles, bool creased) const {
  const auto sampler = [this](auto points, auto found) { sample_with_gaps(points, found); };
  const auto clear = [&](glm::vec3 point) { return !in_obstacle(obstacles, point, 2 * scales_.probe_step); };
  return measure_divergence(sampler, {box, clear}, scales_.probe_step, creased);
}

bool Flow::has_value(glm::vec3 point) const {
  if (!scales_.has_gaps) return true;
  std::array<std::array<float, kMaxLanes>, 6> lanes{{{point.x}, {point.y}, {point.z}}};
  exact_velocity({lanes[0].data(), lanes[1].data(), lanes[2].data()}, 1,
                 {lanes[3].data(), lanes[4].data(), lanes[5].data()});
  return !std::isnan(lanes[3][0]);
}

// ω = ∂v/∂a − ∂u/∂b, by central differences in the plane of the axes a and b, along which the velocity is (u, v).
void Flow::vorticity(ConstVectors points, std::size_t count, float* vorticities) const {
  const float step = 8 * scales_.probe_step;
  const std::array<int, 2> plane = scales_.reach.dimensions() == 2 ? std::array{0, 1} : std::array{2, 0};
  std::fill_n(vorticities, padded(count), 0.0f);
  Scalars moved;
  Batch found;
  for (int term = 0; term < 2; ++term) {
    ConstVectors beside = points;
    beside.axes[plane[term]] = moved.data();
    for (const float side : {-step, step}) {
      rescale(side, 1, points[plane[term]], count, moved.data());
      velocity(beside, count, found);
      add_scaled(vorticities, (term == 0 ? 0.5f : -0.5f) / side, found[plane[1 - term]], count, vorticities);
    }
  }
}

void Flow::stream_function(ConstVectors /*points*/, std::size_t count, float* psi) const {
  std::fill_n(psi, count, 0.0f);
}

Batch scattered_batch(const Box& box) {
  Batch points;
  for (std::uint32_t i = 0; i < kBatch; ++i) {
    const Random random(0, i);
    for (int axis = 0; axis < 3; ++axis) points[axis][i] = random.between(axis, box.min[axis], box.max[axis]);
  }
  return points;
}

}  // namespace whorl
