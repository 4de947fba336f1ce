#pragma once

#include <glm/vec3.hpp>
#include <span>

// A velocity field made from particles, for motion that comes from their inertia and not from their position.
namespace whorl {

struct VelocitySample {
  glm::vec3 place{0}, velocity{0};
};

/// More would add little to the field, and cost in proportion.
inline constexpr std::size_t kMostVelocitySamples = 2048;

/// Adds, at each point, the mean velocity of the samples near it. The field is smooth over the distance `smoothing`,
/// and is nothing from kSampleReach times as far from every sample.
void add_local_velocity(std::span<const VelocitySample> samples, float smoothing, std::span<const glm::vec3> points,
                        std::span<glm::vec3> velocities);
inline constexpr float kSampleReach = 8;

}  // namespace whorl
