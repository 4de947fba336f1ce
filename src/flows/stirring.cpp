#include "flows/stirring.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "core/portable_math.h"
#include "core/units.h"

namespace whorl {
namespace {

/// The jet fills only the middle of a push, and the flow returns through the rest.
constexpr float kReturnReach = 2;
/// Pushes stand this share of their radius apart. About three then overlap, and add up to an even jet.
constexpr float kPushSpacing = 0.35f;
constexpr float kShareOfPointerSpeed = 0.4f;
/// In radii a second. A particle would jump across a faster push in one tick.
constexpr float kFastestPush = 2;
/// In units/s: the limit on √(Σ speed²) over one pointer's pushes. A frantic drag would drown the field itself.
constexpr float kStirringBudget = 480;
constexpr float kSlowestPush = 0.5f;
constexpr int kMostPushesInTick = 16, kMostPushesOfPointer = 32;

}  // namespace

void declare_stir(ParamTable& table, StirParams& params) {
  table.add("stir.radius", params.radius).range(10, 600).unit("units").help("How far a drag reaches.");
  table.add("stir.strength", params.strength).range(0, 4).help("How hard a drag pushes.");
  table.add("stir.linger", params.seconds)
      .label("Fade time")
      .range(0.05, 10)
      .logarithmic()
      .unit("s")
      .help("The time in which a push fades to about a third.");
}

void Stirring::fade(const StirParams& params, float unit) {
  const float kept = portable::exp(-kTickSeconds / params.seconds);
  for (int i = pushes_.count - 1; i >= 0; --i) {
    Push& push = pushes_.slots[i];
    // A pair of eddies carries itself along.
    push.centre += push.velocity * (kTickSeconds / 2);
    push.velocity *= kept;
    if (glm::length(push.velocity) < kSlowestPush * unit) pushes_.remove(i);
  }
}

Push& Stirring::push_near(int pointer, glm::vec3 point, float radius) {
  for (Push& push : pushes_.items()) {
    if (push.pointer == pointer && push.radius == radius && glm::distance(push.centre, point) < kPushSpacing * radius)
      return push;
  }
  const Push fresh{.centre = point, .radius = radius, .pointer = pointer};
  const bool at_own_limit = std::ranges::count(pushes_.items(), pointer, &Push::pointer) == kMostPushesOfPointer;
  if (!at_own_limit && pushes_.add(fresh)) return pushes_.items().back();
  // Replace the slowest push: of this pointer if it is at its own limit, or else of any.
  const auto rank = [&](const Push& push) {
    return std::pair(at_own_limit && push.pointer != pointer, glm::length(push.velocity));
  };
  return *std::ranges::min_element(pushes_.items(), {}, rank) = fresh;
}

void Stirring::drag(int pointer, glm::vec3 from, glm::vec3 to, const StirParams& params, float unit) {
  const float radius = kReturnReach * params.radius * unit;
  const float length = glm::distance(from, to);
  const float speed = std::min(length / kTickSeconds * kShareOfPointerSpeed * params.strength, kFastestPush * radius);
  if (speed < kSlowestPush * unit) return;
  const glm::vec3 velocity = (to - from) * (speed / length);
  const float steps = std::min(std::ceil(length / (kPushSpacing * radius)), float{kMostPushesInTick});
  // A slow pointer stays over one push for many ticks, and brings it up to speed by degrees.
  const float grip = std::clamp(length / (kPushSpacing * radius), 0.3f, 1.0f);
  for (int step = 1; step <= static_cast<int>(steps); ++step) {
    Push& push = push_near(pointer, from + (to - from) * (static_cast<float>(step) / steps), radius);
    push.velocity += (velocity - push.velocity) * grip;
  }
  limit(pointer, kStirringBudget * params.strength * unit);
}

void Stirring::limit(int pointer, float budget) {
  float squares = 0;
  for (const Push& push : pushes_.items())
    squares += push.pointer == pointer ? glm::dot(push.velocity, push.velocity) : 0;
  const float kept = std::min(1.0f, budget / std::sqrt(squares));
  for (Push& push : pushes_.items()) push.velocity *= push.pointer == pointer ? kept : 1;
}

}  // namespace whorl
