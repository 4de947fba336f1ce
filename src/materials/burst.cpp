#include "materials/burst.h"

#include <algorithm>
#include <cmath>

#include "materials/lives.h"

namespace whorl {

float Burst::Tracer::freshness() const {
  return alive() ? glm::smoothstep(0.0f, 1.0f, 1 - static_cast<float>(age) / static_cast<float>(length)) : 0;
}

void Burst::retune(const Plan& plan) {
  if (plan == plan_) return;
  *this = {};
  plan_ = plan;
  tracers_.resize(plan.slots);
  position_.resize(plan.slots, plan.dimensions);
  motion_.resize(plan.slots, plan.dimensions);
  trails_.resize(plan.slots, plan.trail_seconds);
}

void Burst::add(glm::vec3 place, float tint, const Random& random, std::optional<Colour> colour) {
  if (tracers_.empty()) return;
  for (int tries = 0; tries < 16 && tracers_[next_].alive(); ++tries) next_ = (next_ + 1) % tracers_.size();
  const float gleam = random.unit(16);
  tracers_[next_] = {.length = life_ticks(glm::mix(plan_.shortest_life, plan_.longest_life, gleam * gleam * gleam)),
                     .gleam = gleam,
                     .speed_share = random.unit(17),
                     .tint = tint,
                     .colour = colour};
  position_.set(next_, place);
  motion_.set(next_, glm::vec3(0));
  trails_.cut(next_);
  ticks_left_ = std::max(ticks_left_, tracers_[next_].length);
  next_ = (next_ + 1) % tracers_.size();
}

void Burst::step(const Course& course, const Rush& rush, std::int64_t tick) {
  if (!any_alive()) return;
  --ticks_left_;
  for_each_batch(0, slots(), [&](std::size_t first, std::size_t count) {
    if (std::ranges::any_of(std::span(tracers_).subspan(first, count), &Tracer::alive))
      move(course, rush, first, count);
  });
  trails_.record(tick, position_);
}

// dx/dt = u (1 + r / √(|u|² + c²)),  r = r₀ / (1 + t/τ)
//   u is the flow, c its calm speed, and r the rush at age t. The path is a streamline of u whatever r is.
void Burst::move(const Course& course, const Rush& rush, std::size_t first, std::size_t count) {
  Scalars rushes;
  Batch places{}, steps{};
  for (std::size_t i = 0; i < count; ++i) {
    const Tracer& tracer = tracers_[first + i];
    rushes[i] = rush.at_birth * (0.6f + 0.8f * tracer.speed_share) /
                (1 + static_cast<float>(tracer.age) * kTickSeconds / rush.seconds);
    places.set(i, position(first + i));
  }
  const auto rushing = [&](ConstVectors points, std::size_t /*count*/, Vectors velocities) {
    // A flat flow writes no z.
    std::fill_n(velocities[2], count, 0.0f);
    course.velocity(points, count, velocities);
    for (std::size_t i = 0; i < count; ++i) {
      const glm::vec3 u = velocities.get(i);
      velocities.set(i, u * (1 + rushes[i] / std::sqrt(glm::dot(u, u) + rush.calm * rush.calm)));
    }
  };
  const Vectors moved(places[0], places[1], plan_.dimensions == 3 ? places[2] : nullptr);
  advect(Integrator::kMidpoint, rushing, moved, count, kTickSeconds, steps);
  if (course.hold) (*course.hold)(moved, count);

  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t slot = first + i;
    Tracer& tracer = tracers_[slot];
    if (!tracer.alive()) continue;
    ++tracer.age;
    const glm::vec3 step = places.get(i) - position(slot);
    // A step that doubles back has jumped over a sink.
    tracer.stopped = tracer.stopped || glm::dot(step, motion(slot)) < 0 || !course.contains(places.get(i));
    motion_.set(slot, tracer.stopped ? glm::vec3(0) : step);
    if (!tracer.stopped) position_.set(slot, places.get(i));
  }
}

void brush_along(const Pointer& pointer, std::int64_t tick, std::uint32_t seed, float amount,
                 FunctionRef<void(const Bristle&)> use) {
  constexpr float kRadius = 44, kAtPress = 120, kAtRest = 5, kPerUnit = 3, kMostInTick = 160;
  if (!pointer.down) return;
  const glm::vec2 path = pointer.pressed() ? glm::vec2(0) : pointer.motion();
  const float length = glm::length(path);
  const glm::vec2 right = length > 0 ? glm::vec2(-path.y, path.x) / length : glm::vec2(0, 1);
  const float wanted = amount * (pointer.pressed() ? kAtPress : std::min(kAtRest + kPerUnit * length, kMostInTick));
  for (std::uint32_t i = 0; static_cast<float>(i) < wanted; ++i) {
    const Random random(scramble(seed), i, static_cast<std::uint32_t>(tick));
    const glm::vec2 offset = glm::vec2(random_direction(random, 0, false)) * std::sqrt(random.unit(2));
    use({pointer.position - path * random.unit(3) + offset * kRadius, glm::dot(offset, right), random});
  }
}

}  // namespace whorl
