#include "materials/lives.h"

#include <algorithm>

namespace whorl {
namespace {

constexpr std::uint32_t kLengthPurpose = 0xffff0000;
constexpr std::uint32_t kAgePurpose = 0xffff0001;

/// A slot's part in a loop. `sharers` slots live the same cycle of lives, each one loop ahead of the last.
struct LoopRole {
  std::uint32_t identity;
  std::int64_t sharers;
  std::int64_t rank;
};

LoopRole loop_role(const LifePlan& plan, std::uint32_t slot) {
  if (plan.loop_ticks == 0) return {slot, 1, 0};
  const std::int64_t wanted = (plan.longest_ticks + plan.loop_ticks - 1) / plan.loop_ticks;
  const std::int64_t first = slot / wanted * wanted;
  return {static_cast<std::uint32_t>(first), std::clamp<std::int64_t>(plan.slots - first, 1, wanted), slot - first};
}

std::int32_t drawn_length(const LifePlan& plan, const Random& random) {
  const auto choices = static_cast<std::uint32_t>(std::max(plan.longest_ticks - plan.shortest_ticks, 0) + 1);
  return std::max(1, plan.shortest_ticks + static_cast<std::int32_t>(random.bits(kLengthPurpose) % choices));
}

/// A whole number of nearly equal lives that fill a role's cycle.
struct Cycle {
  std::int64_t ticks;
  std::int64_t lives;

  [[nodiscard]] std::int64_t birth(std::int64_t generation) const { return generation * ticks / lives; }
  [[nodiscard]] Life life(std::int64_t generation, std::int64_t age) const {
    return {static_cast<std::uint32_t>(generation), static_cast<std::int32_t>(age),
            static_cast<std::int32_t>(birth(generation + 1) - birth(generation))};
  }
};

Cycle cycle_of(const LifePlan& plan, const LoopRole& role) {
  const std::int64_t ticks = role.sharers * plan.loop_ticks;
  const std::int64_t length = drawn_length(plan, Random(plan.seed, role.identity));
  return {ticks, std::max<std::int64_t>(1, (ticks + length / 2) / length)};
}

}  // namespace

Random random_of(const LifePlan& plan, std::uint32_t slot, std::uint32_t generation) {
  return Random(plan.seed, loop_role(plan, slot).identity, generation);
}

Life first_life(const LifePlan& plan, std::uint32_t slot) {
  const Random random = random_of(plan, slot, 0);
  if (plan.loop_ticks == 0) {
    const std::int32_t length = drawn_length(plan, random);
    return {0, static_cast<std::int32_t>(random.bits(kAgePurpose) % length), length};
  }
  const LoopRole role = loop_role(plan, slot);
  const Cycle cycle = cycle_of(plan, role);
  const std::int64_t phase = (random.bits(kAgePurpose) + role.rank * plan.loop_ticks) % cycle.ticks;
  const std::int64_t generation = ((phase + 1) * cycle.lives - 1) / cycle.ticks;
  return cycle.life(generation, phase - cycle.birth(generation));
}

Life next_life(const LifePlan& plan, std::uint32_t slot, std::uint32_t generation) {
  if (plan.loop_ticks == 0) return {generation + 1, 0, drawn_length(plan, random_of(plan, slot, generation + 1))};
  const Cycle cycle = cycle_of(plan, loop_role(plan, slot));
  return cycle.life((generation + 1) % cycle.lives, 0);
}

}  // namespace whorl
