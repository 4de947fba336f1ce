#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "modes/smoke/params.h"
#include "modes/smoke/puffs.h"

namespace whorl::smoke {

/// What a source of turbulence may take notice of in one tick.
struct Surroundings {
  std::int64_t tick = 0;
  const Air& air;
  const Nozzles& nozzles;
  /// The pointer's drag.
  std::optional<Body> stir;
};

/// The work of one tick, counted.
struct Work {
  /// Of a puff and a vortex.
  double pairs = 0;
  /// Of a grid, or of one octave of noise.
  double lookups = 0;
  double cells = 0;
};

/// One of the ways to whirl smoke other than the shared list of vortices, which works beside any of them.
class Turbulence {
 public:
  struct Setup {
    const SmokeParams& params;
    const Puffs& puffs;
    glm::vec2 stage;
    std::uint32_t seed;
  };

  /// This one does nothing.
  explicit Turbulence(const Setup& setup) : setup_(setup) {}
  Turbulence(const Turbulence&) = delete;
  Turbulence& operator=(const Turbulence&) = delete;
  virtual ~Turbulence() = default;

  /// Called before the first step, and after every change of a parameter.
  virtual void retune() {}
  virtual void step(const Surroundings& /*around*/) {}
  /// What anything at these places would feel. Blocks hold at most kParticleBlock, and may be stirred in parallel.
  virtual void stir(const MoverBlock& /*movers*/) const {}
  /// The same for the puffs from slot `first` on.
  virtual void stir_puffs(const MoverBlock& puffs, std::size_t /*first*/, const Surroundings& /*around*/) {
    stir(puffs);
  }
  [[nodiscard]] virtual Work work() const { return {}; }
  virtual void measure(Readouts& /*readouts*/) const {}

 protected:
  [[nodiscard]] const SmokeParams& params() const { return setup_.params; }
  [[nodiscard]] const Puffs& puffs() const { return setup_.puffs; }
  [[nodiscard]] glm::vec2 stage() const { return setup_.stage; }
  [[nodiscard]] std::uint32_t seed() const { return setup_.seed; }

 private:
  Setup setup_;
};

/// One value for each mover of a block.
using BlockArray = std::array<float, kParticleBlock>;

/// Grids reach this share of the stage's height beyond it, to take in emitters that stand just outside.
inline constexpr float kGridMargin = 0.125f;

std::unique_ptr<Turbulence> make_embedded(const Turbulence::Setup& setup);
std::unique_ptr<Turbulence> make_spin_grid(const Turbulence::Setup& setup);
std::unique_ptr<Turbulence> make_noise_force(const Turbulence::Setup& setup);
std::unique_ptr<Turbulence> make_fluid_flow(const Turbulence::Setup& setup);

}  // namespace whorl::smoke
