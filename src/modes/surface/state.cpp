#include "modes/surface/state.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

#include "core/parallel.h"
#include "materials/lives.h"

namespace whorl::surface {

float fade_at(float lived) { return std::clamp(std::min(lived, 1 - lived) / 0.15f, 0.0f, 1.0f); }

float growth_at(float lived) {
  return 0.5f + 0.5f * glm::smoothstep(0.0f, 1.0f, lived < 0.25f ? lived / 0.25f : (1 - lived) / 0.75f);
}

void State::reset(const Params& params, const Framing& framing, const Start& start) {
  // More particles than this fill the picture without trails, and would be slow to warm up.
  constexpr std::size_t kMostWarmedUp = 25'000;
  plan = {.seed = start.seed, .loop_ticks = start.loop_ticks};
  clock = NoiseClock(start.loop_ticks);
  retune(params, framing);
  warm_up = params.streams.warm_up.given(particles.size() <= kMostWarmedUp ? std::numeric_limits<int>::max() : 0);
  const auto ticks = static_cast<int>(warm_up.ticks);
  trails.record(-ticks, places);
  for (int index = 1 - ticks; index <= 0; ++index) {
    flow(params.streams.integrator);
    trails.record(index, places);
  }
}

void State::retune(const Params& params, const Framing& /*framing*/) {
  const StreamParams& streams = params.streams;
  const std::size_t count = streams.flow == FlowRule::kOff ? 0 : static_cast<std::size_t>(streams.count);
  const std::size_t kept = terrain.shape == params.land.shape ? std::min(count, particles.size()) : 0;
  terrain = Terrain(params, plan.seed, clock);
  plan.slots = static_cast<std::uint32_t>(count);
  plan.shortest_ticks = life_ticks(std::min(streams.shortest_life, streams.longest_life));
  plan.longest_ticks = life_ticks(std::max(streams.shortest_life, streams.longest_life));
  particles.resize(count);
  feet.resize(count);
  places.resize(count);
  trails.resize(count, params.picture.trail_seconds);
  spring.retune(params);
  for (std::size_t slot = kept; slot < count; ++slot) {
    const Life life = first_life(plan, static_cast<std::uint32_t>(slot));
    be_born(slot, life, birthplace(slot, life));
  }
  parallel_for(count, kBatch, [&](std::size_t begin, std::size_t end) {
    Batch slopes;
    Scalars heights;
    terrain.sample(feet.from(begin), end - begin, heights.data(), Terrain::Wanted::kSlope, slopes);
    for (std::size_t slot = begin; slot < end; ++slot) {
      // A change of the land under a particle must not count as drift.
      particles[slot].birth_height += heights[slot - begin] - particles[slot].height;
      hold(slot, heights[slot - begin]);
    }
  });
}

void State::step(const Params& params, const Framing& framing, const Tick& now) {
  tick = now.index;
  clock.advance(params.land.noise.evolve);
  if (params.land.noise.evolve != 0) terrain = Terrain(params, plan.seed, clock);
  flow(params.streams.integrator);
  if (const Pointer pointer = now.first_down(); pointer.down) {
    const Camera seen_by = camera(params, framing);
    const std::optional<glm::vec3> to = terrain.pick(seen_by.ray_through(pointer.position));
    const std::optional<glm::vec3> from = pointer.was_down ? terrain.pick(seen_by.ray_through(pointer.previous)) : to;
    if (to) release(params.streams.release, from.value_or(*to), *to);
  }
  spring.step(terrain, camera(params, framing), plan.seed, now, framing.groove);
  breath_before = breath;
  breath += (framing.groove.bass + framing.groove.kick(20) - breath) * 0.35f;
  if (breath < 1e-3f) breath = 0;
  trails.record(tick, places);
}

Camera State::camera(const Params& params, Framing framing) const {
  // The plane is half the sphere's size. A longer lens, not a nearer camera, lets one distance suit both.
  framing.orbit.half_view = terrain.round() ? 0.315f : 0.135f;
  framing.orbit.target.y = params.picture.aim + (terrain.round() ? 0 : -0.06f);
  return framing.orbit_camera(tick);
}

glm::vec3 State::birthplace(std::size_t slot, Life life) const {
  const Random random = random_of(plan, static_cast<std::uint32_t>(slot), life.generation);
  return terrain.round() ? on_unit_sphere(random, 0) : glm::vec3(random.unit(0) - 0.5f, 0, random.unit(1) - 0.5f);
}

void State::be_born(std::size_t slot, Life life, glm::vec3 foot) {
  particles[slot] = {.life = life};
  feet.set(slot, foot);
  trails.cut(slot);
}

/// Gives a particle its height, and its place in the world.
void State::hold(std::size_t slot, float height) {
  Particle& particle = particles[slot];
  particle.height = height;
  if (particle.newborn) particle.birth_height = height;
  particle.newborn = false;
  places.set(slot, terrain.raised(feet.get(slot), height, terrain.lift));
}

void State::flow(Integrator integrator) {
  parallel_for(particles.size(), kBatch,
               [&](std::size_t begin, std::size_t end) { flow_batch(integrator, begin, end - begin); });
}

void State::flow_batch(Integrator integrator, std::size_t first, std::size_t count) {
  const Vectors at = feet.from(first);
  Batch mean, old_feet;
  Scalars old_heights, heights;
  const auto foot_velocity = [&](ConstVectors points, std::size_t n, Vectors out) {
    float* into = points[0] == at[0] ? old_heights.data() : heights.data();
    terrain.sample(points, n, into, Terrain::Wanted::kFootVelocity, out);
  };
  mean_velocity(integrator, foot_velocity, at, count, kTickSeconds, mean);

  for (std::size_t i = 0; i < count; ++i) {
    Particle& particle = particles[first + i];
    old_feet.set(i, at.get(i));
    at.set(i, terrain.foot_under(at.get(i) + mean.get(i) * (kTickSeconds * particle.stride)));
    if (++particle.life.age < particle.life.length && terrain.holds(at.get(i))) continue;
    const Life life = next_life(plan, static_cast<std::uint32_t>(first + i), particle.life.generation);
    be_born(first + i, life, birthplace(first + i, life));
  }

  terrain.sample(at, count, heights.data(), Terrain::Wanted::kSlope, mean);
  for (std::size_t i = 0; i < count; ++i) {
    Particle& particle = particles[first + i];
    const bool continues = !particle.newborn;
    // A fixed step jumps a narrow valley and lands higher up. That step is refused, and the next one is shorter.
    const bool overshot = continues && terrain.flow == FlowRule::kDownhill && heights[i] > old_heights[i];
    if (overshot) at.set(i, old_feet.get(i));
    particle.stride = std::clamp(particle.stride * (overshot ? 0.5f : 2), 0x1p-12f, 1.0f);
    const glm::vec3 before = places.get(first + i);
    hold(first + i, overshot ? old_heights[i] : heights[i]);
    if (continues) particle.motion = places.get(first + i) - before;
  }
}

/// Starts this tick's share of the particles along the path between two feet. They are taken in turn from the first
/// third, so that a long drag never strips the rest of the land.
void State::release(float rate, glm::vec3 from, glm::vec3 to) {
  releases_due += rate * static_cast<float>(particles.size()) * kTickSeconds;
  const auto due = static_cast<std::size_t>(releases_due);
  releases_due -= static_cast<float>(due);
  const float spread = terrain.round() ? 0.09f : 0.045f;
  for (std::size_t done = 0; done < due; done += kBatch) {
    const std::size_t batch = std::min(kBatch, due - done);
    Batch at{}, slopes;
    Scalars heights;
    for (std::size_t i = 0; i < batch; ++i) {
      const Random random(~plan.seed, static_cast<std::uint32_t>(done + i), static_cast<std::uint32_t>(tick));
      const glm::vec3 foot = terrain.foot_under(glm::mix(from, to, random.unit(0)) + spread * in_unit_ball(random, 1));
      at.set(i, terrain.round() ? foot : glm::clamp(foot, -0.5f, 0.5f));
    }
    terrain.sample(at, batch, heights.data(), Terrain::Wanted::kSlope, slopes);
    for (std::size_t i = 0; i < batch; ++i) {
      const std::size_t slot = next_release++ % ((particles.size() + 2) / 3);
      be_born(slot, next_life(plan, static_cast<std::uint32_t>(slot), particles[slot].life.generation), at.get(i));
      particles[slot].released = true;
      hold(slot, heights[i]);
    }
  }
}

}  // namespace whorl::surface
