#include "modes/silk/flow.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/random.h"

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

float Flow::rms_speed(const Box& box) const {
  Vectors found{};
  velocity(scattered_batch(box).in(), kBatch, found.out());
  double squares = 0;
  for (const Scalars& part : found.parts) {
    for (const double value : part) squares += value * value;
  }
  return static_cast<float>(std::sqrt(squares / kBatch));
}

Vectors scattered_batch(const Box& box) {
  Vectors points;
  for (std::uint32_t i = 0; i < kBatch; ++i) {
    const Random random(0, i);
    for (int axis = 0; axis < 3; ++axis) points.parts[axis][i] = random.between(axis, box.min[axis], box.max[axis]);
  }
  return points;
}

}  // namespace whorl::silk
