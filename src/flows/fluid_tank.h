#pragma once

#include <cstdint>
#include <optional>

#include "core/tick.h"
#include "flows/fluid_experiments.h"
#include "flows/fluid_flow.h"
#include "flows/stirring.h"
#include "flows/tank_params.h"

namespace whorl {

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

  /// Keeps just the flow, and lets go of the grid and the solver, which unpack() builds again.
  void pack();
  void unpack();

  [[nodiscard]] const Flow& flow() const { return flow_; }
  /// Adds an experiment's own figures, beside what is expected.
  void measure(Readouts& readouts, int view) const { experiment_.measure(flow_.fluid, readouts, view); }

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
