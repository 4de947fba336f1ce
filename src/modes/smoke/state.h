#pragma once

#include <span>

#include "materials/source_particles.h"
#include "modes/smoke/blasts.h"
#include "modes/smoke/bodies.h"
#include "modes/smoke/carried_dye.h"
#include "modes/smoke/flares.h"
#include "modes/smoke/params.h"
#include "modes/smoke/pointer.h"
#include "modes/smoke/puffs.h"
#include "modes/smoke/turbulence.h"

namespace whorl::smoke {

/// The puffs, and all that whirls them.
struct State {
  void reset(Params& params, const Framing& framing, const Start& start);
  void retune(const Params& params, const Framing& framing);
  void step(Params& params, const Framing& framing, const Tick& now);

  [[nodiscard]] Air air(const Params& params) const;
  [[nodiscard]] double cells_stepped() const;
  /// What the turbulence and the shared vortices do, in one tick, to anything at these places.
  void stir(const Params& params, const MoverBlock& movers) const;
  /// The velocity at which a puff would settle, if it stayed at each of a batch of points, in units a tick.
  void settle(const Params& params, const Air& moving_air, ConstVectors points, std::size_t count, Vectors out) const;
  /// With no damping a puff would never settle, so it is taken to lose at least this share of its speed in a tick.
  static constexpr float kLeastLoss = 0.005f;
  /// How dye moves, which has no inertia: at that velocity, within a top speed. In units a second, on a flat stage.
  void settled_velocity(const Params& params, const Air& moving_air, ConstVectors points, std::size_t count,
                        Vectors out) const;

  glm::vec2 stage{0};
  std::int64_t tick = 0;
  WarmUp::Given warm_up;
  Nozzles nozzles;
  Puffs puffs;
  StandingShapes shapes;
  /// While there are sources, they have as many puffs again as the emitters.
  SourceParticles source_puffs;
  Vortices vortices;
  Turbulence turbulence;
  std::uint32_t turbulence_seed = 0;
  Bodies bodies;
  Streaks streaks;
  CarriedDye dye;
  Blasts blasts;
  std::array<PointerTool, kMostPointers> pointer_tools;
  Flares flares;
  /// One for each pointer, and the last for the flares.
  std::array<PointerSmoke, kMostPointers + 1> pointer_smoke;

 private:
  void retune_sources(const Params& params);
  void carry_source_puffs(const Params& params, const Air& moving_air);
  void retune_vortices(const Params& params, const Nozzles& aimed);
  [[nodiscard]] std::int64_t affordable_warm_up(const Params& params) const;
};

// Streaklines on a flat stage. Each emitter is a rake, along its longer side.
void retune_streaks(State& state, const Params& params);
void step_streaks(State& state, const Params& params, const Pointers& pointers);
void paint_streaks(const State& state, const Params& params, View& view);

}  // namespace whorl::smoke
