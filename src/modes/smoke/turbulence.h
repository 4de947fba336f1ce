#pragma once

#include <variant>

#include "flows/fluid_flow.h"
#include "modes/smoke/kernels.h"
#include "modes/smoke/params.h"

// The ways to whirl smoke other than the shared list of vortices, which works beside any of them.
namespace whorl::smoke {

struct State;

/// Does nothing. The other kinds derive from it, and redefine the functions that they need.
struct NoTurbulence {
  /// Called before the first step, and after every change of a parameter.
  void retune(const State& /*state*/, const Params& /*params*/) {}
  void step(const State& /*state*/, const Params& /*params*/) {}
  /// What anything at these places would feel. Blocks hold at most kParticleBlock, and may be stirred in parallel.
  void stir(const Params& /*params*/, const MoverBlock& /*movers*/) const {}
  /// The cells of its grid that a tick updates.
  [[nodiscard]] double cells_stepped() const { return 0; }
};

/// Vortices stored in each puff, in layers from large to small.
class EmbeddedVortices : public NoTurbulence {
 public:
  void retune(const State& state, const Params& params);
  /// Moves the vortices of the puffs from slot `first` on, and blends each puff toward its own.
  void stir_own(const State& state, const Params& params, const MoverBlock& block, std::size_t first);

 private:
  void embed_at_birth(const State& state, const Params& params, std::size_t slot);
  void embed(const State& state, const Params& params, std::size_t layer, std::size_t slot, std::int64_t birth,
             glm::vec3 position, glm::vec3 velocity);

  std::array<Movers, kMostLayers> layers_;
};

/// Linear and angular velocity on a grid: carried, spread and damped, with no pressure solve.
class SpinGrid : public NoTurbulence {
 public:
  void retune(const State& state, const Params& params);
  void step(const State& state, const Params& params);
  void stir(const Params& params, const MoverBlock& movers) const;
  [[nodiscard]] double cells_stepped() const { return static_cast<double>(cells()) * substeps(); }

 private:
  [[nodiscard]] std::size_t row() const { return shape_.points.x; }
  [[nodiscard]] std::size_t cells() const { return row() * shape_.points.y; }
  /// The run of points that have a neighbour on every side, if rows are taken to wrap.
  [[nodiscard]] std::size_t first_inner() const { return row() + 1; }
  [[nodiscard]] std::size_t inner_count() const { return cells() - 2 * first_inner(); }
  [[nodiscard]] glm::vec2 place(std::size_t x, std::size_t y) const {
    return shape_.origin + glm::vec2(x, y) * shape_.spacing;
  }
  [[nodiscard]] int substeps() const;
  void reshape(const Lattice& shape);
  void zero_edges(Column<float>& field) const;
  template <typename Write>
  void for_patch(glm::vec2 centre, float radius, const Write& write) const;
  void write_velocity(const Body& disc, glm::vec2 wind, float share);
  void write_emitters(const State& state, const Params& params);
  void find_flow(glm::vec2 wind);

  Lattice shape_;
  /// u and v are relative to the wind. The flow is the total that a puff feels. Each field's step is written to
  /// `next_`.
  Column<float> u_, v_, spin_, flow_x_, flow_y_, next_;
};

/// A force whose components are independent noises of position and time.
class NoiseForce : public NoTurbulence {
 public:
  void retune(const State& state, const Params& params);
  void step(const State& state, const Params& params);
  void stir(const Params& params, const MoverBlock& movers) const;

 private:
  NoiseClock clock_;
  std::array<Noise, 3> components_;
};

/// A fluid that the emitters blow into, with noise in place of the eddies that are too fine for its grid (after Kim,
/// Thürey, James and Gross, "Wavelet turbulence for fluid simulation", 2008).
class JetFluid : public NoTurbulence {
 public:
  static constexpr NoiseParams kDetail{.type = NoiseType::kPerlin, .frequency = 1, .octaves = 2, .evolve = 0.8f};

  void retune(const State& state, const Params& params);
  void step(const State& state, const Params& params);
  void stir(const Params& params, const MoverBlock& movers) const;
  [[nodiscard]] double cells_stepped() const {
    return static_cast<double>(flow_.fluid.cells().x) * flow_.fluid.cells().y;
  }
  [[nodiscard]] const Flow& flow() const { return flow_; }

 private:
  void make_detail(std::uint32_t seed);
  void blow_jets(const Nozzles& nozzles);

  FluidFlow flow_;
  /// What the grid was laid out for.
  FluidDomain domain_;
  int resolution_ = 0;
  NoiseClock clock_;
  Noise detail_;
};

/// In the order of TurbulenceKind. The carried vortices need nothing besides the shared list.
using Turbulence = std::variant<NoTurbulence, NoTurbulence, EmbeddedVortices, SpinGrid, NoiseForce, JetFluid>;

/// One value for each mover of a block.
using BlockArray = std::array<float, kParticleBlock>;

/// Grids reach this share of the stage's height beyond it, to take in emitters that stand just outside.
inline constexpr float kGridMargin = 0.125f;

}  // namespace whorl::smoke
