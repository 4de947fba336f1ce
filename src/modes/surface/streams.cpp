#include "modes/surface/streams.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/parallel.h"
#include "particles/scatter.h"

namespace whorl::surface {
namespace {

constexpr float kReleaseRadius = 0.045f;

float share_lived(const Life& life) { return static_cast<float>(life.age) / static_cast<float>(life.length); }

}  // namespace

float fade_at(float lived) { return std::clamp(std::min(lived, 1 - lived) / 0.15f, 0.0f, 1.0f); }

float growth_at(float lived) {
  return 0.5f + 0.5f * glm::smoothstep(0.0f, 1.0f, lived < 0.25f ? lived / 0.25f : (1 - lived) / 0.75f);
}

History::Shape Streams::trail_shape() const { return History::shape_for(count(), params_.trail_seconds); }

void Streams::reset(const Start& start, const Terrain& terrain) {
  plan_ = {.seed = start.seed, .loop_ticks = start.loop_ticks};
  retune(terrain);
  // A crowd needs no trails to fill the picture, and would take long to grow them.
  const History::Shape trail = trail_shape();
  const int lead_in = count() <= History::kMostTrails / 4 ? trail.segments * trail.ticks_per_segment : 0;
  record_trails(0);
  for (int tick = 1; tick <= lead_in; ++tick) {
    flow(terrain);
    record_trails(tick);
  }
}

void Streams::retune(const Terrain& terrain) {
  const std::size_t wanted = params_.flow == Flow::kOff ? 0 : static_cast<std::size_t>(params_.count);
  const std::size_t kept = terrain.shape == shape_ ? std::min(wanted, count()) : 0;
  shape_ = terrain.shape;
  plan_.slots = static_cast<std::uint32_t>(wanted);
  plan_.shortest_ticks = life_ticks(std::min(params_.shortest_life, params_.longest_life));
  plan_.longest_ticks = life_ticks(std::max(params_.shortest_life, params_.longest_life));
  states_.resize(wanted);
  feet_.resize(wanted);
  places_.resize(wanted);
  trails_.reshape(trail_shape());
  for (std::size_t slot = kept; slot < wanted; ++slot) {
    const Life life = first_life(plan_, static_cast<std::uint32_t>(slot));
    be_born(slot, life, birthplace(slot, life));
  }
  hold_all(terrain);
}

glm::vec3 Streams::birthplace(std::size_t slot, Life life) const {
  const Random random = random_of(plan_, static_cast<std::uint32_t>(slot), life.generation);
  return shape_ == Shape::kSphere ? on_unit_sphere(random, 0)
                                  : glm::vec3(random.unit(0) - 0.5f, 0, random.unit(1) - 0.5f);
}

void Streams::be_born(std::size_t slot, Life life, glm::vec3 foot) {
  states_[slot] = {.life = life};
  feet_.set(slot, foot);
  trails_.cut(slot);
}

void Streams::hold(const Terrain& terrain, std::size_t slot, float height) {
  State& state = states_[slot];
  state.height = height;
  if (state.newborn) state.birth_height = height;
  state.newborn = false;
  places_.set(slot, terrain.raised(feet_.get(slot), height, params_.lift));
}

void Streams::hold_all(const Terrain& terrain) {
  parallel_for(count(), kBatch, [&](std::size_t begin, std::size_t end) {
    Batch slopes;
    std::array<float, kBatch> heights;
    terrain.sample(feet_.from(begin), end - begin, heights.data(), Terrain::Wanted::kSlope, slopes);
    for (std::size_t slot = begin; slot < end; ++slot) {
      // Land that is reshaped under a particle is no drift of the particle's.
      states_[slot].birth_height += heights[slot - begin] - states_[slot].height;
      hold(terrain, slot, heights[slot - begin]);
    }
  });
}

void Streams::flow(const Terrain& terrain) {
  parallel_for(count(), kBatch, [&](std::size_t begin, std::size_t end) { flow_batch(terrain, begin, end - begin); });
}

void Streams::flow_batch(const Terrain& terrain, std::size_t first, std::size_t count) {
  const Vectors feet = feet_.from(first);
  Batch mean, old_feet;
  std::array<float, kBatch> old_heights, heights;
  const auto foot_velocity = [&](Vectors points, std::size_t n, Vectors out) {
    float* into = points[0] == feet[0] ? old_heights.data() : heights.data();
    terrain.sample(points, n, into, Terrain::Wanted::kFootVelocity, out);
  };
  mean_velocity(params_.integrator, foot_velocity, feet, count, kTickSeconds, mean);

  for (std::size_t i = 0; i < count; ++i) {
    State& state = states_[first + i];
    Vectors(old_feet).set(i, feet.get(i));
    feet.set(i, terrain.foot_under(feet.get(i) + Vectors(mean).get(i) * (kTickSeconds * state.stride)));
    if (++state.life.age < state.life.length && terrain.holds(feet.get(i))) continue;
    const Life life = next_life(plan_, static_cast<std::uint32_t>(first + i), state.life.generation);
    be_born(first + i, life, birthplace(first + i, life));
  }

  terrain.sample(feet, count, heights.data(), Terrain::Wanted::kSlope, mean);
  for (std::size_t i = 0; i < count; ++i) {
    State& state = states_[first + i];
    const bool continues = !state.newborn;
    // A fixed step jumps a narrow valley and lands higher up. That step is refused, and the next one is shorter.
    const bool overshot = continues && params_.flow == Flow::kDownhill && heights[i] > old_heights[i];
    if (overshot) feet.set(i, Vectors(old_feet).get(i));
    state.stride = std::clamp(state.stride * (overshot ? 0.5f : 2), 0x1p-12f, 1.0f);
    const glm::vec3 before = places_.get(first + i);
    hold(terrain, first + i, overshot ? old_heights[i] : heights[i]);
    if (continues) state.motion = places_.get(first + i) - before;
  }
}

void Streams::release(const Terrain& terrain, glm::vec3 from, glm::vec3 to, std::int64_t tick) {
  releases_owed_ += params_.release * static_cast<float>(count()) * kTickSeconds;
  const auto due = static_cast<std::size_t>(releases_owed_);
  releases_owed_ -= static_cast<float>(due);
  const float spread = kReleaseRadius * (terrain.round() ? 2 : 1);
  for (std::size_t done = 0; done < due; done += kBatch) {
    const std::size_t batch = std::min(kBatch, due - done);
    Batch feet{}, slopes;
    std::array<float, kBatch> heights;
    for (std::size_t i = 0; i < batch; ++i) {
      const Random random(~plan_.seed, static_cast<std::uint32_t>(done + i), static_cast<std::uint32_t>(tick));
      const glm::vec3 foot = terrain.foot_under(glm::mix(from, to, random.unit(0)) + spread * in_unit_ball(random, 1));
      Vectors(feet).set(i, terrain.round() ? foot : glm::clamp(foot, -0.5f, 0.5f));
    }
    terrain.sample(feet, batch, heights.data(), Terrain::Wanted::kSlope, slopes);
    for (std::size_t i = 0; i < batch; ++i) {
      const std::size_t slot = next_release_++ % ((count() + 2) / 3);
      be_born(slot, next_life(plan_, static_cast<std::uint32_t>(slot), states_[slot].life.generation),
              Vectors(feet).get(i));
      states_[slot].released = true;
      hold(terrain, slot, heights[i]);
    }
  }
}

void Streams::record_trails(std::int64_t tick) { trails_.record(tick, places_.x, places_.y, places_.z); }

ParticleRecord Streams::record(std::size_t slot) const {
  const State& state = states_[slot];
  const float lived = share_lived(state.life);
  // What the pointer releases shows at once.
  const float alpha = fade_at(state.released ? std::max(lived, 0.15f) : lived);
  return {.position = places_.get(slot),
          .age = static_cast<float>(state.life.age) * kTickSeconds,
          .lifetime = static_cast<float>(state.life.length) * kTickSeconds,
          .size = params_.size * growth_at(lived),
          .alpha = alpha};
}

std::optional<double> Streams::clumping(const Terrain& terrain) {
  const std::size_t sample = std::min(count(), kClumpingSample);
  // Streams that cross the plane's edge drain, so no even spread is expected there.
  if (!terrain.round()) return std::nullopt;
  // Lambert's azimuthal map takes the sphere to a disc of radius 2, and keeps areas.
  map_x_.resize(sample);
  map_y_.resize(sample);
  for (std::size_t i = 0; i < sample; ++i) {
    const float stretch = std::sqrt(2 / std::max(1 + feet_.y[i], 1e-9f));
    map_x_[i] = feet_.x[i] * stretch;
    map_y_[i] = feet_.z[i] * stretch;
  }
  const auto on_map = [](glm::vec3 point) { return glm::dot(point, point) <= 4; };
  return measure_clumping(map_x_, map_y_, {}, {{{-2, -2, 0}, {2, 2, 0}}, on_map});
}

std::optional<double> Streams::height_drift() const {
  const std::span<const State> sample = std::span(states_).first(std::min(count(), kClumpingSample));
  double sum = 0, squares = 0, drifts = 0;
  for (const State& state : sample) {
    const double drift = state.height - state.birth_height;
    sum += state.birth_height;
    squares += double{state.birth_height} * state.birth_height;
    drifts += drift * drift;
  }
  if (sample.size() < 2) return std::nullopt;
  const double spread = squares - sum * sum / static_cast<double>(sample.size());
  return spread > 1e-12 ? std::optional(std::sqrt(drifts / spread)) : std::nullopt;
}

void Streams::describe(const Terrain& terrain, float light, View& view) const {
  const glm::vec3 eye = view.camera.eye;
  const float range = terrain.height_range();
  // Trails fade out towards the horizon, where they would pile up. Higher ones can be seen further round.
  const float horizon = 1 / glm::length(eye) - 0.05f - 1.5f * (range + params_.lift);
  const glm::vec3 to_eye = glm::normalize(eye);
  const float usual_motion =
      1e-9f + terrain.speed * std::abs(terrain.displacement) * terrain.noise.rms_slope() * kTickSeconds;
  const auto style_of = [&](std::size_t slot) -> History::Style {
    const State& state = states_[slot];
    const glm::vec3 foot = feet_.get(slot);
    // On the plane, particles dim on their way to the edge, where they end.
    const float shown = terrain.round() ? glm::smoothstep(horizon, horizon + 0.6f * std::max(1 - horizon, 0.01f),
                                                          glm::dot(foot, to_eye))
                                        : std::min(1.0f, 30 * (0.5f - std::max(std::abs(foot.x), std::abs(foot.z))));
    const float rise = (params_.colouring == Colouring::kDepth ? -0.5f : 0.5f) * state.height / range;
    const float level =
        params_.colouring == Colouring::kSpeed ? 0.55f * glm::length(state.motion) / usual_motion : 0.5f + rise;
    // Rain is faint where it falls, and brightens as it runs down, so that trunks stand out from their tributaries.
    const float fallen = std::clamp((state.birth_height - state.height) / (0.7f * range), 0.0f, 1.0f);
    const float swell = state.released ? 0.5f : params_.flow == Flow::kDownhill ? 0.06f + fallen * fallen : 1;
    return {.radius = params_.trail_width * (terrain.round() ? 0.5f : 0.14f),
            .alpha = light * shown * swell * params_.brightness * record(slot).alpha,
            .hue = state.released ? 1 : 0.15f + 0.85f * level};
  };
  trails_.describe(view.add_layer({.shape = "line", .additive = true}), style_of);

  if (params_.size == 0) return;
  Layer& heads = view.add_layer({.shape = "sparkle", .additive = true});
  heads.sprites.reserve(count());
  for (std::size_t slot = 0; slot < count(); ++slot) {
    const History::Style style = style_of(slot);
    if (style.alpha <= 0) continue;
    heads.sprites.emplace_back(Sprite{.position = places_.get(slot),
                                      .motion = states_[slot].motion,
                                      .radius = record(slot).size / 2,
                                      .alpha = params_.head_light * style.alpha,
                                      .hue = style.hue,
                                      .shade = 0});
  }
}

}  // namespace whorl::surface
