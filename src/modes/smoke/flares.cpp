#include "modes/smoke/flares.h"

#include <algorithm>

#include "core/portable_math.h"
#include "materials/lives.h"
#include "modes/smoke/state.h"

namespace whorl::smoke {
namespace {

constexpr std::int32_t kFlareTicks = 11;
constexpr std::size_t kMostEmbers = 512;

}  // namespace

/// From an emitter; or with none, from a source shape, or where a missile would land.
void Flares::aim(const State& state, const Params& params, const Random& random) {
  const std::optional<Launch> launch = state.nozzles.launch(random);
  const std::span<const ShapeSource> sources = state.shapes.sources();
  const glm::vec2 place = launch            ? launch->position
                          : sources.empty() ? params.blast.target * state.stage
                                            : sources[0].shape.centre;
  origin_ = {glm::clamp(place, glm::vec2(0), state.stage), 0};
  const glm::vec3 ahead = launch ? launch->heading : glm::vec3(0, -1, 0);
  heading_ =
      glm::normalize(ahead + glm::vec3(-ahead.y, ahead.x, 0) * random.between(Nozzles::kFreePurpose, -0.55f, 0.55f));
}

void Flares::step(State& state, const Params& params, const Groove& groove) {
  throw_embers(state, params, groove);
  path.reset();
  if (groove.since_beat >= kFlareTicks) return;
  if (groove.beats_now()) aim(state, params, Random(seed, groove.beats));
  const float size = std::sqrt(groove.beat) * (groove.low ? 1 : 0.8f) * std::min(state.stage.x, state.stage.y) / 720;
  const auto place = [&](std::int32_t tick) {
    const float left = 1 - static_cast<float>(tick) / kFlareTicks;
    return origin_ + heading_ * (400 * size * (1 - left * left));
  };
  path = {place(groove.since_beat), place(groove.since_beat + 1)};
  path->width = size * (42 + 8 * static_cast<float>(groove.since_beat));
  state.blasts.shocks.add({.centre = path->from, .radius = 330 * size, .push = 0.2f * groove.kick(kFlareTicks)});
  if (groove.since_beat == 1)
    state.blasts.add({.centre = origin_ + heading_ * (40 * size), .age = groove.low ? 8 : 18, .shocks = false});
  if (groove.since_beat != kFlareTicks / 2) return;
  const VortexPair pair{.centre = path->to,
                        .heading = heading_,
                        .radius = 55 * size,
                        .speed = 2,
                        .rim_speed = 4.5f * size,
                        .least_grip = 0.1f,
                        .ticks = 90};
  for (const Vortex& vortex : vortex_pair(pair)) state.vortices.release(vortex);
}

void Flares::throw_embers(const State& state, const Params& params, const Groove& groove) {
  for (embers_due_ +=
       2.5f * groove.high * groove.high + 16 * groove.cymbal + (groove.since_beat == 1 ? 70 * groove.beat : 0);
       embers_due_ >= 1; embers_due_ -= 1) {
    embers.resize(kMostEmbers);
    const Random random(seed, embers_thrown_, 1);
    const Launch from = state.nozzles.launch(random).value_or(Launch{.position = origin_, .heading = heading_});
    const auto purpose = Nozzles::kFreePurpose;
    const glm::vec3 way =
        from.heading + 0.7f * random_direction(random, purpose, params.is_3d()) * random.unit(purpose + 2);
    embers[embers_thrown_++ % kMostEmbers] = {from.position, way * random.between(purpose + 3, 6, 17),
                                              random.unit(purpose + 4), 0};
  }
  for (Ember& ember : embers) {
    if (ember.age == Ember::kTicks) continue;
    ++ember.age;
    ember.velocity += (glm::vec3(params.air.wind, 0) - ember.velocity) * 0.035f;
    ember.position += ember.velocity;
  }
}

}  // namespace whorl::smoke
