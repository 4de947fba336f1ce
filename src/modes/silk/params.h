#pragma once

#include <string>

#include "flows/fluid_tank.h"
#include "flows/formula_params.h"
#include "flows/integrator.h"
#include "flows/noise_flow.h"
#include "flows/stirring.h"
#include "materials/streaks.h"
#include "modes/mode.h"
#include "shapes/shape_list.h"

// Lengths and speeds are in stage units. In 3D the box is 720 of them across, so that a setting suits both.
namespace whorl::silk {

enum class FieldKind { kCurl, kChannels, kFluid, kFile, kRepaired, kFormula };
enum class ColourBy { kStreamline, kSpeed, kDirection, kAge, kVorticity };

struct StrandParams {
  int count = 12000;
  /// Mean seconds; 0 is for ever.
  float lifetime = 6;
  Integrator integrator = Integrator::kMidpoint;
};

struct PictureParams {
  ColourBy colour_by = ColourBy::kStreamline;
  float width = 0.65f;
  float folds = 0.94f;
  float pleats = 1;
  float sheen = 0.8f;
  float light_angle = -125;
  float sparkle = 0.7f;
  float trail_seconds = 2.5f;
  float drag_light = 1;
  float drag_wipe = 1;
};

/// Streaklines from one rake, which a single flat view shows in place of its strands.
struct StreakSettings : StreakParams {
  /// Its ends, as shares of the stage.
  Rake rake{{0, 0}, {0, 1}};

  void declare(ParamTable& table);
};

struct Params {
  FieldKind field = FieldKind::kCurl;
  bool split = false;
  FieldKind compare = FieldKind::kChannels;
  Space space = Space::k2d;
  FileRef file;
  bool flip_green = false;
  FormulaParams formula;
  StrandParams strands;
  NoiseFlowParams flow;
  TankParams fluid;
  StirParams stir;
  PictureParams picture;
  Discs obstacles;
  ShapeList shapes;
  StreakSettings streaks;

  void declare(ParamTable& table);

  [[nodiscard]] int views() const { return split ? 2 : 1; }
  [[nodiscard]] FieldKind field_of(int view) const { return view == 0 ? field : compare; }
  [[nodiscard]] bool shows(FieldKind kind) const { return field == kind || (split && compare == kind); }
  [[nodiscard]] bool shows_noise() const { return shows(FieldKind::kCurl) || shows(FieldKind::kChannels); }
  /// What is repaired is the formula if either half has that, and otherwise the file.
  [[nodiscard]] bool repairs_formula() const {
    return shows(FieldKind::kRepaired) && (field == FieldKind::kFormula || compare == FieldKind::kFormula);
  }
  [[nodiscard]] bool shows_formula() const { return shows(FieldKind::kFormula) || repairs_formula(); }
  [[nodiscard]] bool shows_file() const {
    return shows(FieldKind::kFile) || (shows(FieldKind::kRepaired) && !repairs_formula());
  }
  /// The fluid is flat, whatever `space` says.
  [[nodiscard]] bool is_3d() const { return space == Space::k3d && !shows(FieldKind::kFluid); }
  [[nodiscard]] bool shows_streaks() const { return streaks.on && !is_3d() && !split; }
  /// Streaklines answer a drag in their own way.
  [[nodiscard]] bool brushes() const { return !shows_streaks() && picture.drag_light > 0; }
  [[nodiscard]] bool wipes() const { return !shows_streaks() && !is_3d() && picture.drag_wipe > 0; }
  [[nodiscard]] bool has_obstacles() const { return !is_3d() && !shows_file() && !shows_formula(); }
  [[nodiscard]] const ShapeList& flat_shapes() const { return is_3d() ? ShapeList::none() : shapes; }
  /// If there are source shapes, all strands are born in them.
  [[nodiscard]] bool has_sources() const { return flat_shapes().any(ShapeRole::kSource); }
};

}  // namespace whorl::silk
