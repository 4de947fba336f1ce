#include <cmath>
#include <glm/geometric.hpp>

#include "materials/scatter.h"
#include "modes/smoke/state.h"

namespace whorl::smoke {
namespace {

constexpr std::array<glm::vec3, kMostLayers> kAxes3d = {{{0, 0, 1}, {1, 0, 0}, {0, 0.6f, 0.8f}, {0.8f, 0.6f, 0}}};

float layer_radius(const Params& params, std::size_t layer) {
  return params.embedded.radius / static_cast<float>(1 << layer);
}

}  // namespace

void EmbeddedVortices::retune(const State& state, const Params& params) {
  const auto layers = static_cast<std::size_t>(params.embedded.layers);
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    Movers& centres = layers_[layer];
    const std::size_t had = centres.size();
    centres.resize(layer < layers ? state.puffs.count() : 0);
    for (std::size_t slot = had; slot < centres.size(); ++slot) {
      embed(state, params, layer, slot, -state.puffs.life(slot).age, state.puffs.movers().position(slot),
            state.puffs.movers().velocity(slot));
    }
  }
}

void EmbeddedVortices::stir_own(const State& state, const Params& params, const MoverBlock& block, std::size_t first) {
  const Air air = state.air(params);
  BlockArray gains{};
  for (std::size_t i = 0; i < block.count; ++i) {
    const float left = state.puffs.alpha(first + i);
    gains[i] = params.rules.grip * 4 * left * (1 - left);
    if (state.puffs.life(first + i).age == 0) embed_at_birth(state, params, first + i);
  }
  for (std::size_t layer = 0; layer < static_cast<std::size_t>(params.embedded.layers); ++layer) {
    const MoverBlock centres = layers_[layer].block(first, first + block.count, block.is_3d);
    blow(air, centres);
    travel(air, 0, params.rules.bounce, centres);
    blend_toward({centres, gains.data(), kAxes3d[block.is_3d ? layer : 0],
                  layer_radius(params, layer) * layer_radius(params, layer)},
                 params.rules.blend, block);
  }
}

void EmbeddedVortices::embed_at_birth(const State& state, const Params& params, std::size_t slot) {
  glm::vec3 position = state.puffs.movers().position(slot);
  glm::vec3 velocity = state.puffs.movers().velocity(slot);
  if (state.puffs.source(slot) < state.nozzles.all().size()) {
    const Nozzles::Nozzle& nozzle = state.nozzles.all()[state.puffs.source(slot)];
    velocity = nozzle.heading * nozzle.emitter.speed;
    // The puffs of a small emitter share their vortices; those of a wide one are too far apart for that.
    if (glm::length(nozzle.size) < params.embedded.radius) position = nozzle.centre;
  }
  for (int layer = 0; layer < params.embedded.layers; ++layer)
    embed(state, params, layer, slot, state.tick, position, velocity);
}

/// Time is cut into spells, in each of which the stream moves about three radii. The puffs of one sheet that are born
/// in one spell copy the vortex that left in its middle.
void EmbeddedVortices::embed(const State& state, const Params& params, std::size_t layer, std::size_t slot,
                             std::int64_t birth, glm::vec3 position, glm::vec3 velocity) {
  const Random own(state.puffs.traits(slot), static_cast<std::uint32_t>(layer));
  const std::uint32_t sheet = state.puffs.traits(slot) % params.embedded.sheets;
  const Random of_sheet(state.turbulence_seed, sheet * (kMostEmitters + 2) + state.puffs.source(slot),
                        static_cast<std::uint32_t>(layer));
  const double spell_ticks = 3 * layer_radius(params, layer) / std::max(glm::length(velocity), 0.5f);
  const double time = static_cast<double>(birth) / spell_ticks + of_sheet.unit(0);
  const double spell = std::floor(time);
  const Random shared(of_sheet.bits(1), static_cast<std::uint32_t>(std::llround(spell)));

  const glm::vec3 ahead = velocity * static_cast<float>((time - spell - 0.5) * spell_ticks);
  const glm::vec3 aside = random_direction(shared, 0, params.is_3d()) * (0.7f * layer_radius(params, layer));
  const glm::vec3 wander = random_direction(shared, 2, params.is_3d()) * (0.15f * glm::length(velocity));
  const float rate = params.embedded.speed * std::sqrt(static_cast<float>(1 << layer)) * own.between(0, 0.9f, 1.1f);
  layers_[layer].place(slot, position + ahead + aside, velocity + wander, shared.unit(4) < 0.5f ? rate : -rate);
}

}  // namespace whorl::smoke
