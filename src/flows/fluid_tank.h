#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "core/params.h"
#include "core/tick.h"
#include "flows/fluid_flow.h"
#include "flows/measures.h"
#include "flows/stirring.h"
#include "flows/tunnel_balance.h"
#include "fluid/fluid.h"
#include "fluid/params.h"
#include "shapes/obstacles.h"

namespace whorl {

/// kStirred is only for show. The others are experiments with known answers.
enum class FluidSetup { kStirred, kTaylorGreen, kCavity, kTunnel, kVortexPair, kLeapfrog };

struct TankParams {
  FluidParams solver{.resolution = 96, .viscosity = 30};
  FluidSetup setup = FluidSetup::kStirred;
  float start_speed = 260;
  float forcing = 1;
  float eddy_radius = 200;
  float drag = 0.12f;
  bool shows_forces = true;

  /// The paddles push harder with the sound's level, and hardest with its bass.
  [[nodiscard]] TankParams moved_by(const Groove& groove) const {
    TankParams moved = *this;
    moved.forcing += 1.5f * groove.level + 5 * groove.bass * groove.bass;
    return moved;
  }
};

/// Adds the keys under `fluid.`.
void declare_tank(ParamTable& table, TankParams& params);

/// The stage with the sides that a set-up gives it.
FluidDomain domain_of(const TankParams& params, const Box& stage);

/// One of the vortices that a set-up starts with. `turn` is 1 if it is clockwise in the picture, and otherwise −1.
struct StartingVortex {
  glm::vec2 centre{0};
  float core = 1, turn = 1;
};
/// Empty but for the pair and the leapfrog.
Records<StartingVortex, 4> starting_vortices(FluidSetup setup, glm::vec2 stage);

/// Times a signal that swings about zero.
class PeriodMeter {
 public:
  /// A swing counts once it has been below `-threshold`.
  void add(double seconds, float signal, float threshold);
  /// Over the last few swings. Nothing before there are two, or once they have stopped.
  [[nodiscard]] std::optional<double> period() const;

 private:
  /// The times at which the signal rose through zero, newest first.
  std::array<double, 4> rises_{};
  int count_ = 0;
  double now_ = 0;
  float signal_ = 0;
  bool armed_ = false;
};

/// Starts a set-up's flow, and measures in it the figure that theory or a published table gives.
class Experiment {
 public:
  /// `box` is the fluid's grid. It leaves the fluid projected.
  void start(Fluid& fluid, const TankParams& params, const Box& box, std::span<const Shape> obstacles);
  /// Call it after each step.
  void watch(const Fluid& fluid, const TankParams& params, std::span<const Shape> obstacles, int ticks);
  /// The flow has been stirred by hand.
  void disturb() { disturbed_ = pushed_ = true; }
  [[nodiscard]] const TunnelBalance& balance() const { return balance_; }
  void measure(const Fluid& fluid, Readouts& readouts, int view) const;

 private:
  void remember_setup(const TankParams& params, std::span<const Shape> obstacles);
  [[nodiscard]] glm::vec3 taylor_green(glm::vec3 point) const;
  [[nodiscard]] double reynolds_number(float length) const;
  void measure_decay(const Fluid& fluid, Readouts& readouts, int view) const;
  void measure_energy(const Fluid& fluid, Readouts& readouts, int view) const;
  void measure_cavity(const Fluid& fluid, Readouts& readouts, int view) const;
  void measure_shedding(Readouts& readouts, int view) const;

  TankParams params_;
  Box box_;
  std::optional<Shape> disc_;
  std::size_t obstacles_ = 0;
  std::int64_t ticks_ = 0;
  /// Ever, and in this step.
  bool disturbed_ = false, pushed_ = false;
  /// At the start, and after the last push. The second is 0 while something drives the flow.
  double start_energy_ = 0, free_energy_ = 0;
  /// The viscosity summed over time, since it may be changed on the way.
  double diffused_ = 0;
  PeriodMeter shedding_;
  TunnelBalance balance_;
};

/// A pointer, or anything like one, drawn through the fluid during one step.
struct Drag {
  glm::vec2 from{0}, to{0};
  float radius = 1;
  /// The fluid's speed over the drag's own.
  float strength = 1;
};

/// A fluid that fills the stage, driven by unseen paddles or set up as an experiment, which the pointer can stir.
class FluidTank {
 public:
  /// The first call starts the flow. Later ones take up a new resolution or new obstacles, and keep it.
  void retune(const TankParams& params, const World& world, std::uint32_t seed);
  /// A step of one tick or more. It retunes too, so it sees an obstacle that a click has just placed.
  void step(const TankParams& params, const World& world, std::span<const Drag> drags, int ticks = 1);
  /// One tick, stirred by the pointers alone. `stir.seconds` plays no part.
  void step(const TankParams& params, const World& world, const StirParams& stir, const Pointers& pointers) {
    Records<Drag, kMostPointers> drags;
    for (const Pointer& pointer : pointers) {
      if (pointer.down) drags.add({pointer.previous, pointer.position, stir.radius / 2, stir.strength});
    }
    step(params, world, drags.items());
  }

  /// Keeps only the velocities, and frees the grid and the solver, which unpack() builds again.
  void pack();
  void unpack();

  [[nodiscard]] const Flow& flow() const { return flow_; }
  /// Adds an experiment's own figures, beside what is expected.
  void measure(Readouts& readouts, int view) const { experiment_.measure(flow_.fluid, readouts, view); }
  [[nodiscard]] const TunnelBalance& balance() const { return experiment_.balance(); }

 private:
  void add_paddles(std::int64_t tick, float radius, float speed);
  void follow(const Drag& drag, float seconds);

  FluidFlow flow_;
  Experiment experiment_;
  std::uint32_t seed_ = 0;
  std::int64_t tick_ = 0;
  /// What the grid was laid out for.
  int resolution_ = 0;
  Obstacles obstacles_;
  std::optional<Fluid::Moment> packed_;
};

}  // namespace whorl
