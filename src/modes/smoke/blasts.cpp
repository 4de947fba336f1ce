#include "modes/smoke/blasts.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/portable_math.h"
#include "materials/lives.h"
#include "modes/smoke/state.h"

namespace whorl::smoke {
namespace {

constexpr std::int32_t kShockTicks = 14;
constexpr std::int64_t kFlightTicks = 54;
constexpr std::int64_t kStoneFadeTicks = 60;
/// A charge goes off this long before tick 0, in the warm-up, so that a flipbook opens on its fireball.
constexpr std::int64_t kChargeLeadTicks = 13;
constexpr std::uint32_t kPairs = 6;
constexpr std::uint32_t kBillows = 24;
constexpr std::int32_t kWhirlTicks = 240;
/// The share of the waiting puffs that a rocket leaves behind it.
constexpr float kExhaust = 0.1f;

float share_of(std::int64_t ticks, std::int64_t whole) { return static_cast<float>(ticks) / static_cast<float>(whole); }

/// Small vortices that fly out with the smoke, as an emitter's do.
void release_billows(State& state, const Params& params, const Burst& burst) {
  for (std::uint32_t i = 0; i < kBillows; ++i) {
    const Random random(burst.seed, i, 1);
    const glm::vec3 velocity = burst.throw_of(random, params.is_3d()) * burst.speed;
    const float radius = params.blast.radius * random.between(0, 0.07f, 0.15f);
    const glm::vec3 axis =
        params.is_3d() ? random_direction(random, 1, true) : glm::vec3(0, 0, velocity.x > 0 ? 1 : -1);
    state.vortices.release({.position = burst.from,
                            .velocity = velocity,
                            .spin = axis * std::min(0.3f * burst.speed / radius, kFastestSpin),
                            .scale = radius * radius,
                            .swell = 2,
                            .life = {.length = kWhirlTicks}});
  }
}

// Each pair is a slice through a smoke ring that is thrown outward. On the ground, the halves that are left above it
// roll away to either side.
void release_ring(State& state, const Params& params, glm::vec3 centre, glm::vec3 facing, std::optional<float> floor,
                  const Random& random) {
  const BlastParams& blast = params.blast;
  const glm::vec3 right = glm::normalize(glm::cross({0, 1, 0}, facing));
  const glm::vec3 down = glm::cross(facing, right);
  for (std::uint32_t pair = 0; pair < kPairs; ++pair) {
    const float angle = kTau * (static_cast<float>(pair) + random.between(4 * pair + 1, -0.08f, 0.08f)) / kPairs;
    const glm::vec3 outward = right * portable::cos(angle) + down * portable::sin(angle);
    const float radius = blast.radius * random.between(4 * pair + 2, 0.2f, 0.32f);
    const float speed = blast.strength * blast.radius / 70 * random.between(4 * pair + 3, 0.7f, 1.2f);
    for (const Vortex& vortex : vortex_pair({.centre = centre + outward * (0.75f * blast.radius),
                                .heading = outward,
                                .facing = facing,
                                .radius = radius,
                                .speed = speed,
                                .rim_speed = 2.4f * speed,
                                .least_grip = 0.05f,
                                .ticks = kWhirlTicks})) {
      if (!floor || vortex.position.y < *floor) state.vortices.release(vortex);
    }
  }
}

void fly_missile(State& state, const Params& params) {
  const std::int64_t tick = state.tick;
  const std::optional<float> floor = params.air.floor_y(state.stage);
  const BlastParams& blast = params.blast;
  state.blasts.missile.reset();
  const std::int64_t period = std::llround(blast.period * kTicksPerSecond);
  if (blast.missile == Missile::kCharge) {
    const std::int64_t since_first = tick + kChargeLeadTicks;
    if (since_first >= 0 && since_first % period == 0)
      set_off_blast(state, params, {blast.target * state.stage, 0}, {0, 0, 1});
    return;
  }
  if (blast.missile == Missile::kNone || tick <= 0) return;
  const std::int64_t flown = tick % period;
  const bool stone = blast.missile == Missile::kStone;
  const float radius = stone ? blast.radius / 5 : 5;
  glm::vec3 target(blast.target * state.stage, 0);
  if (floor) target.y = std::min(target.y, *floor);

  const glm::vec3 start = stone ? glm::vec3(target.x, -2 * radius, 0) : glm::vec3(-40, state.stage.y * 0.92f, 0);
  const glm::vec3 end = target - glm::vec3(0, stone ? 0.7f * radius : 0, 0);
  const auto place = [&](std::int64_t ticks) {
    const float along = std::clamp(share_of(ticks, kFlightTicks), 0.0f, 1.0f);
    // A stone gathers speed as it falls; a rocket's climb levels off.
    return glm::mix(start, end, glm::vec3(along, stone ? along * along : along * (1.5f - along / 2), 0));
  };
  const Body body{.centre = place(flown), .velocity = place(flown) - place(flown - 1), .radius = radius};
  if (stone) {
    state.blasts.missile = {body, std::min(1.0f, share_of(period - flown, kStoneFadeTicks))};
  } else if (flown < kFlightTicks) {
    state.blasts.missile = {body};
    state.puffs.throw_out(params, {.from = body.centre - body.velocity,
                                   .to = body.centre,
                                   .speed = 0.6f,
                                   .size = 0.6f,
                                   .first_ticket = kExhaust * share_of(flown, kFlightTicks),
                                   .last_ticket = kExhaust * share_of(flown + 1, kFlightTicks),
                                   .seed = static_cast<std::uint32_t>(tick)});
  }
  if (flown == kFlightTicks) set_off_blast(state, params, target, {0, 0, 1});
}

}  // namespace

void set_off_blast(State& state, const Params& params, glm::vec3 centre, glm::vec3 facing) {
  const std::optional<float> floor = params.air.floor_y(state.stage);
  const BlastParams& blast = params.blast;
  const Random random(state.blasts.seed, state.blasts.set_off++);
  if (floor) centre.y = std::min(centre.y, *floor);
  state.blasts.add({.centre = centre});
  // A ring would tear a flipbook's ball of smoke apart.
  if (blast.missile != Missile::kCharge) release_ring(state, params, centre, facing, floor, random);
  const Burst burst{.from = centre,
                    .to = centre,
                    .speed = blast.strength * blast.radius / 26,
                    .size = 1.4f,
                    .first_ticket = blast.missile == Missile::kRocket ? kExhaust : 0,
                    .grounded = floor && *floor - centre.y < blast.radius / 4,
                    .seed = random.bits(0)};
  state.puffs.throw_out(params, burst);
  if (blast.smoke > 0 && params.turbulent()) release_billows(state, params, burst);
}

void step_blasts(State& state, const Params& params) {
  for (Flash& flash : state.blasts.flashes.items()) ++flash.age;
  while (state.blasts.flashes.count > 0 && state.blasts.flashes.slots[0].age >= Flash::kTicks)
    state.blasts.flashes.remove(0);
  fly_missile(state, params);
  state.blasts.shocks.count = 0;
  const BlastParams& blast = params.blast;
  for (const Flash& flash : state.blasts.flashes.items()) {
    if (flash.age >= kShockTicks || !flash.shocks) continue;
    const float left = 1 - share_of(flash.age, kShockTicks);
    state.blasts.shocks.add(
        {.centre = flash.centre, .radius = blast.radius, .push = blast.strength * blast.radius / 300 * left});
  }
}

}  // namespace whorl::smoke
