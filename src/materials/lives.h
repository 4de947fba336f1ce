#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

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
  /// their random numbers and hand their places on, so draw in an order that does not depend on the slot.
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

/// The random numbers of one life. Purposes from 0xffff0000 up are taken.
Random random_of(const LifePlan& plan, std::uint32_t slot, std::uint32_t generation);

}  // namespace whorl
