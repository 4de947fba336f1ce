#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/vec3.hpp>

#include "core/portable_math.h"
#include "core/random.h"
#include "core/units.h"

namespace whorl {

inline std::int32_t whole_ticks(float seconds) {
  return static_cast<std::int32_t>(std::lround(seconds * kTicksPerSecond));
}
/// A life lasts at least one tick.
inline std::int32_t life_ticks(float seconds) { return std::max(1, whole_ticks(seconds)); }

/// When the slots of one particle system are born again. Births follow from the slot and its generation alone, so they
/// can be given a period, and never fall into step.
struct LifePlan {
  /// Give each system of a mode its own.
  std::uint32_t seed = 0;
  std::uint32_t slots = 0;
  /// Lives are spread evenly between these.
  std::int32_t shortest_ticks = 1;
  std::int32_t longest_ticks = 1;
  /// If not 0, the same set of lives returns after this many ticks. Where lives outlast the loop, a few slots share
  /// their random numbers, and each repeats what another did one loop before. So the order of drawing must not depend
  /// on the slot.
  std::int64_t loop_ticks = 0;
};

struct Life {
  std::uint32_t generation = 0;
  std::int32_t age = 0;
  std::int32_t length = 1;
};

/// A slot's life at tick 0, or when the slot is added: already under way, so that there is no pulse of births.
Life first_life(const LifePlan& plan, std::uint32_t slot);

/// The life that follows that of `generation`, at age 0.
Life next_life(const LifePlan& plan, std::uint32_t slot, std::uint32_t generation);

/// The random numbers of one life. Purposes from 0xffff0000 up are reserved.
Random random_of(const LifePlan& plan, std::uint32_t slot, std::uint32_t generation);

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
