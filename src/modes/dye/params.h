#pragma once

#include "flows/fluid_tank.h"
#include "flows/formula_params.h"
#include "flows/noise_flow.h"
#include "flows/stirring.h"
#include "materials/dye_grid.h"
#include "modes/mode.h"
#include "shapes/shape_list.h"

namespace whorl::dye {

enum class FlowKind { kFluid, kCurl, kChannels, kRotation, kFormula, kRepaired };
enum class StartingDye { kClear, kEven, kBands, kDisc, kVortices };
enum class Source { kNone, kStrokes, kDrops, kRake, kEven, kRings };

struct BrushParams {
  float radius = 46;
  float density = 2.4f;
  float push = 1;
  int ribbons = 5;
};

struct SourceParams {
  Source kind = Source::kStrokes;
  float rate = 2.5f;
  float size = 50;
  float speed = 380;
  float density = 2.4f;
};

struct SparkParams {
  int count = 0;
  float lifetime = 3;
};

struct Params {
  FlowKind flow = FlowKind::kFluid;
  bool split = false;
  FlowKind compare = FlowKind::kChannels;
  int resolution = usual_dye_rows();
  float fade = 0.1f;
  StartingDye start = StartingDye::kClear;
  float warm_up = 5;
  bool conserves = true;
  SourceParams source;
  BrushParams brush;
  TankParams tank{
      .solver = {.resolution = 128, .tolerance = 3e-3f}, .start_speed = 120, .forcing = 0.4f, .drag = 0.35f};
  NoiseFlowParams noise{
      .noise = {.type = NoiseType::kSimplex, .frequency = 1.6f, .octaves = 3, .persistence = 0.35f, .evolve = 0.08f},
      .speed = 70};
  FormulaParams formula;
  SparkParams sparks;
  DyeLook look{.strength = 1.3f, .relief = 1.5f, .gloss = 0.7f};
  float spark_light = 0.8f;
  Discs obstacles;
  ShapeList shapes;

  void declare(ParamTable& table);

  [[nodiscard]] int views() const { return split ? 2 : 1; }
  [[nodiscard]] FlowKind flow_of(int view) const { return view == 0 ? flow : compare; }
  [[nodiscard]] bool shows(FlowKind kind) const { return flow == kind || (split && compare == kind); }
  [[nodiscard]] bool shows_noise() const { return shows(FlowKind::kCurl) || shows(FlowKind::kChannels); }
  [[nodiscard]] bool shows_formula() const { return shows(FlowKind::kFormula) || shows(FlowKind::kRepaired); }
  /// If so, dye is moved by the continuity equation, and in both views, so that only the flow differs.
  [[nodiscard]] bool has_divergence() const { return shows(FlowKind::kChannels); }
  /// Whether that flow has no divergence, and crosses no edge of the stage.
  [[nodiscard]] bool keeps_dye_in(FlowKind kind) const {
    return !has_divergence() &&
           (kind == FlowKind::kCurl || (kind == FlowKind::kFluid && tank.setup != FluidSetup::kTunnel));
  }
  [[nodiscard]] bool compares_schemes() const {
    return flow == FlowKind::kFluid && (tank.setup == FluidSetup::kVortexPair || tank.setup == FluidSetup::kLeapfrog);
  }
  [[nodiscard]] bool has_obstacles() const { return !shows(FlowKind::kRotation) && !shows_formula(); }
};

Explanation explain(const Params& params);

}  // namespace whorl::dye
