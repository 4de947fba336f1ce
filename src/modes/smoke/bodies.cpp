#include "modes/smoke/bodies.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "core/portable_math.h"

namespace whorl::smoke {
namespace {

/// In units a tick. A body that is flung faster passes through the smoke without handing all its speed on.
constexpr float kFastestBody = 30;

/// A figure of eight.
glm::vec2 roaming_place(std::int64_t tick, glm::vec2 stage) {
  constexpr std::int64_t kLapTicks = 780;
  const float angle = kTau * static_cast<float>(tick % kLapTicks) / kLapTicks;
  return stage * glm::vec2(0.5f + 0.38f * portable::cos(angle + 2.2f), 0.5f + 0.22f * portable::sin(2 * angle + 4.4f));
}

}  // namespace

void Bodies::move(const Params& params, const StandingShapes& shapes, const Tick& tick, glm::vec2 stage) {
  bodies_.count = 0;
  if (params.is_3d()) return;
  const Discs& obstacles = params.obstacles;
  for (int i = 0; i < obstacles.count; ++i) {
    const glm::vec2 centre = obstacles.slots[i].centre;
    const glm::vec2 last = obstacles.count == last_obstacles_.count ? last_obstacles_.slots[i].centre : centre;
    bodies_.add({{centre, 0}, {clamp_speed(centre - last, kFastestBody), 0}, obstacles.slots[i].radius});
  }
  last_obstacles_ = obstacles;
  for (const Shape& shape : shapes.obstacles()) bodies_.add({{shape.centre, 0}, {}, shape.radius, shape});
  for (int i = 0; i < kMostPointers; ++i) {
    const Pointer& pointer = tick.pointers[i];
    std::optional<Body>& follower = followers_[i];
    // The first body roams until the mouse appears. The others last while their fingers are down.
    if (params.shedding.body == 0 || (i > 0 && !pointer.present)) {
      follower.reset();
      continue;
    }
    const glm::vec2 goal = pointer.present ? storable_point(pointer.position) : roaming_place(tick.index, stage);
    const glm::vec3 from = follower ? follower->centre : glm::vec3(goal, 0);
    const glm::vec3 velocity(clamp_speed((goal - glm::vec2(from)) * 0.2f, kFastestBody), 0);
    bodies_.add(follower.emplace(Body{from + velocity, velocity, params.shedding.body}));
  }
}

void Bodies::shed(const Params& params, Vortices& vortices) {
  const SheddingParams& shedding = params.shedding;
  if (shedding.strength == 0 || !params.turbulent()) return;
  const glm::vec3 wind(params.air.wind, 0);
  for (int i = 0; i < bodies_.count; ++i) {
    const Body& body = bodies_.slots[i];
    const glm::vec3 stream = wind - body.velocity;
    const float speed = glm::length(stream);
    if (speed == 0) continue;
    const glm::vec3 downstream = stream / speed;
    const Shape shape = body.shape();
    const float half_width = shape.extent({-downstream.y, downstream.x});
    // Two vortices a period, at a frequency of St · U / D.
    const float before = phases_[i];
    const float after = before + std::min(shedding.strouhal * speed / half_width, 0.25f);
    phases_[i] = after < 2 ? after : after - 2;
    if (std::floor(after) == std::floor(before)) continue;

    const glm::vec3 stern = body.centre + downstream * (shape.extent(downstream) - half_width);
    const float side = after < 2 ? 1 : -1;
    const glm::vec3 flank = glm::vec3(-downstream.y, downstream.x, 0) * side;
    const float radius = 0.85f * half_width;
    // The side toward the wake's middle turns back toward the body.
    vortices.release({.position = stern + (downstream + 0.6f * flank) * (1.1f * half_width),
                      .velocity = wind - 0.4f * stream,
                      .spin = {0, 0, -side * std::min(shedding.strength * speed / radius, kFastestSpin)},
                      .scale = radius * radius,
                      .swell = 2,
                      .life = {.length = life_ticks(shedding.lifetime)}});
  }
}

}  // namespace whorl::smoke
