#pragma once

#include <algorithm>
#include <cmath>
#include <glm/vec3.hpp>

#include "core/portable_math.h"
#include "core/random.h"
#include "core/units.h"

namespace whorl {

/// Evenly spread, as heights on a sphere are (Archimedes). Uses two purposes from `purpose` on.
inline glm::vec3 on_unit_sphere(const Random& random, std::uint32_t purpose) {
  const float height = random.between(purpose, -1, 1);
  const float angle = random.between(purpose + 1, 0, kTau);
  const float girth = std::sqrt(1 - height * height);
  return {girth * portable::sin(angle), height, girth * portable::cos(angle)};
}

/// Evenly spread: the largest of three random numbers has the r³ law that this needs. Uses five purposes.
inline glm::vec3 in_unit_ball(const Random& random, std::uint32_t purpose) {
  return on_unit_sphere(random, purpose) *
         std::max({random.unit(purpose + 2), random.unit(purpose + 3), random.unit(purpose + 4)});
}

/// A point spread evenly over the unit circle, or in 3D the unit sphere. Uses `purpose` and the next.
inline glm::vec3 random_direction(const Random& random, std::uint32_t purpose, bool is_3d) {
  const float angle = kTau * random.unit(purpose);
  const float z = is_3d ? random.between(purpose + 1, -1, 1) : 0;
  const float level = std::sqrt(1 - z * z);
  return {level * portable::cos(angle), level * portable::sin(angle), z};
}

}  // namespace whorl
