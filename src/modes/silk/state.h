#pragma once

#include "flows/file_flow.h"
#include "flows/fluid_tank.h"
#include "flows/formula_flow.h"
#include "materials/source_particles.h"
#include "materials/streaks.h"
#include "modes/silk/drag_picture.h"
#include "modes/silk/params.h"
#include "modes/silk/rings.h"
#include "modes/silk/strands.h"

namespace whorl::silk {

/// Every flow that a view can show, and the strands of each view.
struct State {
  void reset(const Params& params, const Framing& framing, const Start& from);
  /// May throw InputError, for a field file.
  void retune(const Params& params, const Framing& framing);
  void step(Params& params, const Framing& framing, const Tick& now);

  [[nodiscard]] const Flow& flow(FieldKind kind) const;
  [[nodiscard]] Camera camera(const Framing& framing) const;
  /// How far a view's strands moved with its graph in this tick. Nozzles and shapes stand on the stage, so what streams
  /// from them does not.
  [[nodiscard]] StageShift shift_of(const Params& params, int view) const;

  Start start;
  std::int64_t tick = 0;
  StandingShapes shapes;
  World world;
  NoiseClock clock;
  Stirring stirring;
  CurlFlow curl;
  ChannelsFlow channels;
  FluidTank tank;
  Streaks streaks;
  FieldFile file;
  FileFlow as_read, repaired;
  FormulaFlow typed, typed_repaired;
  bool repairs_formula = false;
  /// The formula's t.
  double formula_seconds = 0;
  GraphMotion graph_motion;
  std::array<Strands, 2> strands;
  /// Used in place of `strands` while the scene has source shapes.
  std::array<SourceParticles, 2> born;
  /// What a drag adds to each view's picture.
  std::array<Brush, 2> brushes;
  std::array<Clearing, 2> clearings;
  Rings rings;

 private:
  void shape_world(const Params& params, glm::vec2 stage);
  void retune_strands(const Params& params);
  void stir(const StirParams& params, const Camera& camera, const Pointers& pointers);
  void show_drag(const Params& params, const Camera& camera, const Tick& now);
  void update_flows(const Params& params, const Groove& groove);
  void with_streak_scene(const Params& params, FunctionRef<void(const StreakScene&)> use) const;
  [[nodiscard]] Medium medium(const Params& params, int view) const;
};

}  // namespace whorl::silk
