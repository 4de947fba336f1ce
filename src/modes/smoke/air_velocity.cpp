#include "modes/smoke/air_velocity.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "flows/local_velocity.h"

namespace whorl::smoke {
namespace {

/// In stage units: puffs that are nearer to each other than this count as moving in the same air.
constexpr float kPuffSmoothing = 8;
/// A shock's push falls evenly to nothing, so it is like one at full strength for half as long.
constexpr float kMeanShockTicks = 7;

void settle_at(const State& state, const Params& params, const Air& air, std::span<const glm::vec3> points,
               std::span<glm::vec3> velocities) {
  const auto settled = [&](ConstVectors at, std::size_t count, Vectors out) {
    state.settle(params, air, at, count, out);
  };
  sample_in_batches(settled, points, velocities);
}

/// How the puffs move besides the settled velocity. A flow that holds its puffs leaves only a blast's to tell of.
std::vector<VelocitySample> own_motions(const State& state, const Params& params, const Air& air) {
  using enum TurbulenceKind;
  const bool held = params.turbulence == kVortices || params.turbulence == kGrid || params.turbulence == kFluid;
  const Puffs& puffs = state.puffs;
  std::vector<glm::vec3> places;
  std::vector<VelocitySample> samples;
  for (std::size_t slot = 0; slot < puffs.count() && samples.size() < kMostVelocitySamples; ++slot) {
    if (puffs.source(slot) == Puffs::kWaiting || (held && puffs.source(slot) != Puffs::kFromBlast)) continue;
    places.push_back(puffs.movers().position(slot));
    samples.push_back({places.back(), puffs.movers().velocity(slot)});
  }
  std::vector<glm::vec3> settled(places.size());
  settle_at(state, params, air, places, settled);
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i].velocity -= settled[i];
  return samples;
}

}  // namespace

// A steady force f takes a puff to the speed f / λ, where λ is the share of its speed that it loses in a tick. A force
// that lasts τ ticks takes it only to about f / (λ + 1/τ), and one that keeps changing at random, to an RMS of
// f / √(λ (λ + 1/τ)). So shocks and noise are weakened by those ratios before the puff is left to settle.
void air_velocity(const State& state, const Params& params, std::span<const glm::vec3> points,
                  std::span<glm::vec3> velocities) {
  Air air = state.air(params);
  // Dye and streaklines have no inertia, and move at the settled velocity exactly.
  if (params.has_dye() || (params.streaks.on && !params.is_3d()))
    return settle_at(state, params, air, points, velocities);

  const float loss = std::max(1 - air.damping, State::kLeastLoss);
  auto shocks = state.blasts.shocks;
  for (Shock& shock : shocks.items()) shock.push *= loss / (loss + 1 / kMeanShockTicks);
  air.shocks = shocks.items();

  // The noise changes as a puff crosses half a cell of it.
  const float changes = 2 * (std::max(glm::length(air.wind), 1.0f) * params.noise.frequency / kStageNoiseLength +
                             std::abs(params.noise.evolve) * kTickSeconds);
  Params felt = params;
  felt.noise_force *= std::sqrt(loss / (loss + changes));

  settle_at(state, felt, air, points, velocities);
  add_local_velocity(own_motions(state, felt, air), kPuffSmoothing, points, velocities);
}

}  // namespace whorl::smoke
