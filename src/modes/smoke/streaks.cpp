#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "modes/smoke/state.h"

namespace whorl::smoke {
namespace {

/// In units a tick.
constexpr float kFastestNudge = 7;
/// The warm-up carries the lines this many ticks at a time.
constexpr int kWarmUpStride = 3;
constexpr float kMostDyeSteps = 4;

// The vortices of a drag take a moment to grip, so the pointer also nudges the dye at its own velocity U. The push is
// the curl of ψ = (U × r) (1 − r²/R²)³, which squeezes nothing.
void add_nudge(const Pointer& pointer, const DragParams& drag, ConstVectors points, std::size_t count, Vectors out) {
  const glm::vec2 push = clamp_speed(pointer.motion() * (0.5f * drag.strength), kFastestNudge) * float{kTicksPerSecond};
  const float reach = 2.5f * drag.radius;
  for (std::size_t i = 0; i < count; ++i) {
    const glm::vec2 r = (glm::vec2(points.get(i)) - pointer.position) / reach;
    const float near = 1 - glm::dot(r, r);
    if (near <= 0) continue;
    const glm::vec2 around = glm::vec2(-r.y, r.x) * (6 * (push.x * r.y - push.y * r.x));
    out.set(i, out.get(i) + glm::vec3((push * near + around) * (near * near), 0));
  }
}

/// The bodies stand where they were `ticks_ago`.
void with_scene(const State& state, const Params& params, const Pointers& pointers, float ticks_ago,
                FunctionRef<void(const StreakScene&)> use) {
  Records<Rake, kMostEmitters> rakes;
  for (const Emitter& emitter : params.emitters.items()) {
    const glm::vec2 size = emitter.size * state.stage;
    const glm::vec2 half = size.x > size.y ? glm::vec2(size.x / 2, 0) : glm::vec2(0, size.y / 2);
    rakes.add({emitter.position * state.stage - half, emitter.position * state.stage + half});
  }
  Records<Body, Bodies::kMostBodies> bodies;
  Records<Shape, Bodies::kMostBodies> shapes;
  for (Body body : state.bodies.all()) {
    body.centre -= body.velocity * ticks_ago;
    bodies.add(body);
    shapes.add(body.shape());
  }
  Air air = state.air(params);
  air.bodies = bodies.items();
  const auto velocity = [&](ConstVectors points, std::size_t count, Vectors out) {
    state.settled_velocity(params, air, points, count, out);
    for (const Pointer& pointer : pointers) {
      if (pointer.down) add_nudge(pointer, params.drag, points, count, out);
    }
  };
  use({velocity, rakes.items(), shapes.items(), state.stage});
}

}  // namespace

void retune_streaks(State& state, const Params& params) {
  if (params.is_3d()) return;
  with_scene(state, params, {}, 0, [&](const StreakScene& scene) { state.streaks.retune(params.streaks, scene); });
}

void step_streaks(State& state, const Params& params, const Pointers& pointers) {
  const bool warming_up = state.tick <= 0;
  if (!params.streaks.on || params.is_3d() || (warming_up && state.tick % kWarmUpStride != 0)) return;
  // A pointer that carries something draws nothing.
  Pointers free = pointers, wands;
  for (int i = 0; i < kMostPointers; ++i) {
    if (state.pointer_tools[i].grip) free[i] = {};
    // A body that follows the pointer draws in place of its wand.
    wands[i] = {.position = free[i].previous, .down = free[i].down && !state.bodies.follower(i)};
  }
  // A body that leapt far at a time would leave scallops in the lines.
  float steps = 1;
  for (const Body& body : state.bodies.all()) {
    steps = std::clamp(std::ceil(glm::length(body.velocity) / (0.2f * body.radius)), steps, kMostDyeSteps);
  }
  const float ticks = (warming_up ? kWarmUpStride : 1) / steps;
  for (int left = static_cast<int>(steps) - 1; left >= 0; --left) {
    const float ago = static_cast<float>(left) * ticks;
    for (int i = 0; i < kMostPointers; ++i)
      wands[i].previous = std::exchange(wands[i].position, free[i].position - free[i].motion() * ago);
    with_scene(state, params, free, ago,
               [&](const StreakScene& scene) { state.streaks.step(params.streaks, scene, wands, ticks); });
  }
}

void paint_streaks(const State& state, const Params& params, View& view) {
  state.streaks.paint(
      params.streaks, [&](std::size_t rake) { return params.emitters.slots[rake].hue; }, view);
}

}  // namespace whorl::smoke
