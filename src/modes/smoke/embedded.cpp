// Vortices stored in each puff, in layers from large to small.
#include <cmath>
#include <glm/geometric.hpp>

#include "modes/smoke/turbulence.h"
#include "particles/scatter.h"

namespace whorl::smoke {
namespace {

constexpr std::array<glm::vec3, kMostLayers> kDeepAxes = {{{0, 0, 1}, {1, 0, 0}, {0, 0.6f, 0.8f}, {0.8f, 0.6f, 0}}};

class Embedded final : public Turbulence {
 public:
  using Turbulence::Turbulence;

  void retune() override {
    const auto layers = static_cast<std::size_t>(params().embedded.layers);
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
      Movers& centres = layers_[layer];
      const std::size_t had = centres.size();
      centres.resize(layer < layers ? puffs().count() : 0);
      for (std::size_t slot = had; slot < centres.size(); ++slot) {
        embed(layer, slot, -puffs().life(slot).age, puffs().movers().position(slot), puffs().movers().velocity(slot));
      }
    }
  }

  void stir_puffs(const MoverBlock& block, std::size_t first, const Surroundings& around) override {
    BlockArray gains{};
    for (std::size_t i = 0; i < block.count; ++i) {
      const float left = puffs().alpha(first + i);
      gains[i] = params().rules.grip * 4 * left * (1 - left);
      if (puffs().life(first + i).age == 0) embed_at_birth(first + i, around);
    }
    for (std::size_t layer = 0; layer < static_cast<std::size_t>(params().embedded.layers); ++layer) {
      const MoverBlock centres = layers_[layer].block(first, first + block.count, block.deep);
      blow(around.air, centres);
      travel(around.air, 0, params().rules.bounce, centres);
      blend_toward({centres, gains.data(), axis(layer), radius(layer) * radius(layer)}, params().rules.blend, block);
    }
  }

  [[nodiscard]] Work work() const override {
    return {.pairs = static_cast<double>(puffs().count()) * params().embedded.layers};
  }

 private:
  [[nodiscard]] float radius(std::size_t layer) const {
    return params().embedded.radius / static_cast<float>(1 << layer);
  }
  [[nodiscard]] glm::vec3 axis(std::size_t layer) const { return kDeepAxes[params().deep() ? layer : 0]; }

  void embed_at_birth(std::size_t slot, const Surroundings& around) {
    glm::vec3 position = puffs().movers().position(slot);
    glm::vec3 velocity = puffs().movers().velocity(slot);
    if (puffs().source(slot) < around.nozzles.all().size()) {
      const Nozzles::Nozzle& nozzle = around.nozzles.all()[puffs().source(slot)];
      velocity = nozzle.heading * nozzle.emitter.speed;
      // The puffs of a small emitter share their vortices; those of a wide one are too far apart for that.
      if (glm::length(nozzle.size) < params().embedded.radius) position = nozzle.centre;
    }
    for (int layer = 0; layer < params().embedded.layers; ++layer) embed(layer, slot, around.tick, position, velocity);
  }

  /// Time is cut into spells, in each of which the stream moves about three radii. The puffs of one sheet that are born
  /// in one spell copy the vortex that left in its middle.
  void embed(std::size_t layer, std::size_t slot, std::int64_t birth, glm::vec3 position, glm::vec3 velocity) {
    const Random own(puffs().traits(slot), static_cast<std::uint32_t>(layer));
    const std::uint32_t sheet = puffs().traits(slot) % params().embedded.sheets;
    const Random of_sheet(seed(), sheet * (kMostEmitters + 2) + puffs().source(slot),
                          static_cast<std::uint32_t>(layer));
    const double spell_ticks = 3 * radius(layer) / std::max(glm::length(velocity), 0.5f);
    const double time = static_cast<double>(birth) / spell_ticks + of_sheet.unit(0);
    const double spell = std::floor(time);
    const Random shared(of_sheet.bits(1), static_cast<std::uint32_t>(std::llround(spell)));

    const glm::vec3 ahead = velocity * static_cast<float>((time - spell - 0.5) * spell_ticks);
    const glm::vec3 aside = random_direction(shared, 0, params().deep()) * (0.7f * radius(layer));
    const glm::vec3 wander = random_direction(shared, 2, params().deep()) * (0.15f * glm::length(velocity));
    const float rate = params().embedded.speed * std::sqrt(static_cast<float>(1 << layer)) * own.between(0, 0.9f, 1.1f);
    layers_[layer].place(slot, position + ahead + aside, velocity + wander, shared.unit(4) < 0.5f ? rate : -rate);
  }

  std::array<Movers, kMostLayers> layers_;
};

}  // namespace

std::unique_ptr<Turbulence> make_embedded(const Turbulence::Setup& setup) { return std::make_unique<Embedded>(setup); }

}  // namespace whorl::smoke
