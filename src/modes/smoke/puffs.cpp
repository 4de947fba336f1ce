#include "modes/smoke/puffs.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/parallel.h"
#include "materials/lives.h"
#include "modes/smoke/kernels.h"

namespace whorl::smoke {
namespace {

enum PuffPurpose : std::uint32_t {
  kSize = Nozzles::kFreePurpose,
  kAngle,
  kSpin,
  kTraits,
  kTicket,
  kLobe,
  kReach,
  kAlong,
  kScatter,
};

constexpr float kLargestSize = 1e4f;
/// With no bounce, smoke that a vortex presses down would stay plastered to the floor.
constexpr float kPuffBounce = 0.7f;

/// What the air does in some number of ticks: v = kept · v₀ + gained · a, and x = x₀ + coasted · v₀ + pushed · a.
struct Flight {
  float kept = 1, gained = 0, coasted = 0, pushed = 0, grown = 1;
};

std::vector<Flight> flights_up_to(std::int32_t ticks, float damping, float growth) {
  std::vector<Flight> flights(static_cast<std::size_t>(ticks) + 1);
  for (std::size_t age = 1; age < flights.size(); ++age) {
    const Flight& last = flights[age - 1];
    const float kept = last.kept * damping;
    const float gained = last.gained * damping + 1;
    flights[age] = {kept, gained, last.coasted + kept, last.pushed + gained,
                    std::min(last.grown * growth, kLargestSize)};
  }
  return flights;
}

}  // namespace

// A real blast throws its smoke out in a few lumps, not in an even ball.
glm::vec3 Burst::throw_of(const Random& random, bool is_3d) const {
  constexpr std::uint32_t kLobes = 28;
  const Random lobe(seed, random.bits(kLobe) % kLobes);
  const glm::vec3 thrown = random_direction(lobe, 0, is_3d) * lobe.between(2, 0.3f, 1) +
                           random_direction(random, kScatter, is_3d) * random.between(kScatter + 2, 0, 0.22f);
  const glm::vec3 spread = grounded ? glm::vec3(1.3f * thrown.x, -0.8f * std::abs(thrown.y), 1.3f * thrown.z) : thrown;
  return spread * std::sqrt(random.unit(kReach));
}

void Puffs::reset(std::uint32_t seed, std::int64_t loop_ticks) { plan_ = {.seed = seed, .loop_ticks = loop_ticks}; }

void Puffs::retune(const Params& params, const Nozzles& nozzles, const Air& air) {
  const PuffParams& puffs = params.puffs;
  plan_.shortest_ticks = life_ticks(puffs.lifetime * (1 - puffs.lifetime_spread));
  plan_.longest_ticks = life_ticks(puffs.lifetime * (1 + puffs.lifetime_spread));
  plan_.slots = puffs.count;

  const std::size_t had = count();
  movers_.resize(plan_.slots);
  sizes_.resize(padded(plan_.slots));
  angles_.resize(padded(plan_.slots));
  lives_.resize(plan_.slots);
  traits_.resize(plan_.slots);
  sources_.resize(plan_.slots);
  origins_.resize(plan_.slots);
  if (count() > had) add_from(params, had, nozzles, air);
}

void Puffs::add_from(const Params& params, std::size_t first, const Nozzles& nozzles, const Air& air) {
  const std::vector<Flight> flights = flights_up_to(plan_.longest_ticks, air.damping, params.puffs.growth);
  const glm::vec3 push = air.wind * (1 - air.damping) + glm::vec3(0, air.gravity, 0);
  parallel_for(count() - first, kParticleBlock, [&](std::size_t begin, std::size_t end) {
    for (auto slot = static_cast<std::uint32_t>(first + begin); slot < first + end; ++slot) {
      lives_[slot] = first_life(plan_, slot);
      emit(params, slot, nozzles);
      const Flight& flight = flights[std::min(lives_[slot].age, plan_.longest_ticks)];
      const glm::vec3 velocity = movers_.velocity(slot);
      movers_.place(slot, movers_.position(slot) + velocity * flight.coasted + push * flight.pushed,
                    velocity * flight.kept + push * flight.gained, movers_.spin(slot));
      sizes_[slot] *= flight.grown;
    }
  });
}

/// Under 1 for the slots that are kept for blasts.
float Puffs::ticket(const Params& params, std::uint32_t slot) const {
  return params.blast.smoke > 0 ? random_of(plan_, slot, 0).unit(kTicket) / params.blast.smoke : 1;
}

void Puffs::start(const Params& params, std::uint32_t slot, const Random& random, glm::vec3 position,
                  glm::vec3 velocity, std::uint8_t source) {
  movers_.place(slot, position, velocity, params.puffs.spin * random.between(kSpin, -1, 1));
  sizes_[slot] = 1 + params.puffs.size_spread * random.between(kSize, -1, 1);
  angles_[slot] = kTau * random.unit(kAngle);
  traits_[slot] = random.bits(kTraits);
  sources_[slot] = source;
}

void Puffs::emit(const Params& params, std::uint32_t slot, const Nozzles& nozzles) {
  const Random random = random_of(plan_, slot, lives_[slot].generation);
  const std::optional<Launch> launch = ticket(params, slot) < 1 ? std::nullopt : nozzles.launch(random);
  if (launch) {
    start(params, slot, random, launch->position, launch->velocity, static_cast<std::uint8_t>(launch->emitter));
    origins_[slot] = static_cast<std::uint8_t>(launch->origin * 255);
  } else {
    start(params, slot, random, glm::vec3(0), glm::vec3(0), kWaiting);
  }
}

void Puffs::advance(const Params& params, std::size_t begin, std::size_t end, const Air& air, const Nozzles& nozzles) {
  const MoverBlock puffs = block(begin, end, params.is_3d());
  travel(air, params.puffs.solid ? params.puffs.size / 2 : 0, kPuffBounce, puffs);
  grow_and_turn(puffs, params.puffs.growth, kLargestSize, &sizes_[begin], &angles_[begin]);
  for (auto slot = static_cast<std::uint32_t>(begin); slot < end; ++slot) {
    Life& life = lives_[slot];
    if (++life.age < life.length) continue;
    life = next_life(plan_, slot, life.generation);
    emit(params, slot, nozzles);
  }
}

void Puffs::throw_out(const Params& params, const Burst& burst) {
  if (params.blast.smoke == 0) return;
  parallel_for(count(), kParticleBlock, [&](std::size_t begin, std::size_t end) {
    for (auto slot = static_cast<std::uint32_t>(begin); slot < end; ++slot) {
      // The last blast's faintest puffs are taken too, so that a quick second blast has some smoke.
      if (sources_[slot] != kWaiting && (sources_[slot] != kFromBlast || alpha(slot) > 0.3f)) continue;
      const float turn = ticket(params, slot);
      if (turn < burst.first_ticket || turn >= burst.last_ticket) continue;
      lives_[slot] = next_life(plan_, slot, lives_[slot].generation);
      const Random random = random_of(plan_, slot, lives_[slot].generation);
      const glm::vec3 velocity = burst.throw_of(random, params.is_3d());
      start(params, slot, random, glm::mix(burst.from, burst.to, random.unit(kAlong)), velocity * burst.speed,
            kFromBlast);
      origins_[slot] = static_cast<std::uint8_t>(std::min(glm::length(velocity), 1.0f) * 255);
      sizes_[slot] *= burst.size;
    }
  });
}

}  // namespace whorl::smoke
