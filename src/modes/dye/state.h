#pragma once

#include "flows/fluid_tank.h"
#include "flows/formula_flow.h"
#include "flows/rotation_flow.h"
#include "modes/dye/brushes.h"
#include "modes/dye/sparks.h"

namespace whorl::dye {

/// The dye is rounded at multiples of this tick, so that a snapshot taken there packs small. Stored takes replay
/// through that rounding, so the period cannot change.
inline constexpr std::int64_t kRoundingTicks = 120;

/// Every flow that a view can show, and the dye and the sparks of each view.
struct State {
  void reset(const Params& params, const Framing& framing, const Start& start);
  void retune(const Params& params, const Framing& framing);
  void step(Params& params, const Framing& framing, const Tick& now);

  /// A packed state is only for keeping. Unpacked, it is as it was, to the bit.
  void pack();
  void unpack();

  [[nodiscard]] const Flow& flow(FlowKind kind) const;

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
  FluidTank tank;
  Brushes brushes;
  std::array<DyeGrid, 2> dye;
  std::array<Sparks, 2> sparks;
  /// How far the first view has turned, in radians, and how much is left of the first dye: the exact answer to a turn.
  double turned = 0, unfaded = 1;

 private:
  void update_flows(const Params& params, glm::vec2 stage);
  void move_flows(const Params& params, const Marks& marks, int ticks);
  void advance(const Params& params, const Pointers& pointers, int ticks);
};

}  // namespace whorl::dye
