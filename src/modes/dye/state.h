#pragma once

#include <cmath>

#include "core/column.h"
#include "flows/flow.h"
#include "flows/fluid_tank.h"
#include "flows/formula_flow.h"
#include "flows/graph_view.h"
#include "flows/rotation_flow.h"
#include "materials/dye_grid.h"
#include "materials/lives.h"
#include "modes/dye/brushes.h"
#include "modes/dye/params.h"

namespace whorl::dye {

/// Particles that ride the flow beside the dye. They start at uniform random places, so their clumping can be measured.
struct Sparks {
  /// Keeps those that remain.
  void retune(const SparkParams& params, std::uint32_t seed, const World& world);
  void step(const Flow& flow, const World& world, float seconds);
  /// Moves them with a graph that has been zoomed or panned.
  void shift(const StageShift& shift, const World& world, std::int64_t tick);

  LifePlan plan;
  Column<Life> lives;
  VectorColumns position, motion;

 private:
  void be_born(std::uint32_t slot, Life life, const World& world);
};

/// The dye is rounded at multiples of this tick, so that a snapshot taken there packs small. Stored takes replay
/// through that rounding, so the period cannot change.
inline constexpr std::int64_t kRoundingTicks = 120;

/// Every flow that a view can show, and the dye and the sparks of each view.
struct State {
  void reset(const Params& params, const Framing& framing, const Start& start);
  void retune(const Params& params, const Framing& framing);
  void step(Params& params, const Framing& framing, const Tick& now);

  /// Shrinks a snapshot, which cannot be used until unpack() restores it to the bit.
  void pack();
  void unpack();

  [[nodiscard]] const Flow& flow(FlowKind kind) const;
  /// How far a view's dye and sparks moved with its graph in this tick.
  [[nodiscard]] StageShift shift_of(const Params& params, int view) const {
    return flow(params.flow_of(view)).scales().has_gaps ? graph_motion.shift() : StageShift();
  }

  std::uint32_t seed = 0;
  StandingShapes shapes;
  World world;
  NoiseClock clock;
  Stirring stirring;
  CurlFlow curl;
  ChannelsFlow channels;
  RotationFlow rotation;
  FormulaFlow typed, repaired;
  /// The formula's t. It is below 0 in the warm-up.
  double formula_seconds = 0;
  GraphMotion graph_motion;
  FluidTank tank;
  Brushes brushes;
  std::array<DyeGrid, 2> dye;
  std::array<Sparks, 2> sparks;
  /// How far the first view has turned, in radians, and how much is left of the first dye, for the shape error.
  double turned = 0, unfaded = 1;

 private:
  void update_flows(const Params& params, glm::vec2 stage, const Groove& groove);
  void move_flows(const Params& params, const Marks& marks, const Groove& groove, int ticks);
  void advance(const Params& params, const Pointers& pointers, const Groove& groove, int ticks);
};

// Zalesak's test of advection (1979). In a unit square, here the stage's height, a disc of radius 0.15 stands at
// (0.5, 0.75) with y up. A slot 0.05 wide runs up it to 0.85. After any turn about the middle it should be as it was.

/// `point` is on the stage, before any turn.
inline bool in_slotted_disc(glm::vec2 stage, glm::vec2 point) {
  const glm::vec2 from_centre = (point - stage / 2.0f) / stage.y * glm::vec2(1, -1) - glm::vec2(0, 0.25f);
  const bool in_slot = std::abs(from_centre.x) < 0.025f && from_centre.y < 0.1f;
  return glm::dot(from_centre, from_centre) < 0.15f * 0.15f && !in_slot;
}

}  // namespace whorl::dye
