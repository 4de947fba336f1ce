#include "modes/silk/flow.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/column.h"
#include "core/random.h"
#include "particles/arrays.h"

namespace whorl::silk {

bool World::in_obstacle(glm::vec3 point, float clearance) const {
  return std::ranges::any_of(obstacles, [&](const Obstacle& obstacle) {
    const glm::vec2 offset = glm::vec2(point) - obstacle.centre;
    return glm::dot(offset, offset) < (obstacle.radius + clearance) * (obstacle.radius + clearance);
  });
}

float World::inwardness(glm::vec3 point) const {
  const glm::vec3 size = bounds.size();
  glm::vec3 out = (point - bounds.min) / size * 2.0f - 1.0f;
  // A thin slab is all side, so its depth does not count.
  out *= glm::step(0.2f * kBoxUnits * unit, size);
  return glm::smoothstep(0.0f, 0.6f, 1 - glm::dot(out * out, out * out));
}

void Flow::sample(std::span<const glm::vec3> points, std::span<glm::vec3> velocities) const {
  // Beyond this a float cannot tell one eddy from the next, and products of coordinates would overflow.
  constexpr float kFarthest = 1e9f;
  Vectors at{}, found{};
  for_each_batch(0, points.size(), [&](std::size_t first, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      for (int axis = 0; axis < 3; ++axis)
        at.parts[axis][i] = std::clamp(points[first + i][axis], -kFarthest, kFarthest);
    }
    velocity(at.in(), count, found.out());
    for (std::size_t i = 0; i < count; ++i) {
      velocities[first + i] = {found.parts[0][i], found.parts[1][i], found.parts[2][i]};
    }
  });
}

void Flow::vorticity(const Inputs& points, std::size_t count, float* vorticities) const {
  const float step = 8 * scales_.probe_step;
  const std::array<int, 2> plane = scales_.reach.dimensions() == 2 ? std::array{0, 1} : std::array{2, 0};
  std::fill_n(vorticities, padded(count), 0.0f);
  Scalars moved;
  Vectors found;
  for (int turn = 0; turn < 2; ++turn) {
    Inputs beside = points;
    beside[plane[turn]] = moved.data();
    for (const float side : {-step, step}) {
      rescale(side, 1, points[plane[turn]], count, moved.data());
      velocity(beside, count, found.out());
      add_scaled(vorticities, (turn == 0 ? 0.5f : -0.5f) / side, found.in()[plane[1 - turn]], count, vorticities);
    }
  }
}

void Flow::dye(const Inputs& /*points*/, std::size_t count, float* dyes) const { std::fill_n(dyes, count, 0.0f); }

Vectors scattered_batch(const Box& box) {
  Vectors points;
  for (std::uint32_t i = 0; i < kBatch; ++i) {
    const Random random(0, i);
    for (int axis = 0; axis < 3; ++axis) points.parts[axis][i] = random.between(axis, box.min[axis], box.max[axis]);
  }
  return points;
}

}  // namespace whorl::silk
