#pragma once

#include <glm/vec2.hpp>
#include <string>

#include "core/params.h"
#include "modes/silk/fluid_params.h"
#include "noise/noise.h"
#include "particles/integrator.h"
#include "particles/obstacles.h"

// Lengths and speeds are in stage units. In 3D the box is 720 of them across, so that a setting suits both.
namespace whorl::silk {

enum class FieldKind { kCurl, kChannels, kFluid, kFile, kRepaired };
enum class Space { kFlat, kSolid };
enum class Derivative { kAnalytic, kDifference };
enum class Colouring { kDye, kSpeed, kDirection, kAge, kVorticity };

struct StrandParams {
  int count = 12000;
  /// Mean seconds; 0 is for ever.
  float lifetime = 6;
  Integrator integrator = Integrator::kMidpoint;
};

struct NoiseFlowParams {
  NoiseParams noise{
      .type = NoiseType::kSimplex, .frequency = 0.85f, .octaves = 3, .persistence = 0.18f, .evolve = 0.014f};
  float speed = 120;
  glm::vec2 wind{0};
  bool tile = false;
  Derivative derivative = Derivative::kAnalytic;
  float difference_step = 2;
};

struct StirParams {
  float radius = 130;
  float strength = 1.5f;
  float seconds = 1.3f;
};

struct ClothParams {
  Colouring colour = Colouring::kDye;
  float width = 0.65f;
  float folds = 0.94f;
  float pleats = 1;
  float sheen = 0.8f;
  float light_angle = -125;
  float sparkle = 0.7f;
  float tail_seconds = 2.5f;
};

struct SilkParams {
  FieldKind field = FieldKind::kCurl;
  bool split = false;
  FieldKind compare = FieldKind::kChannels;
  Space space = Space::kFlat;
  std::string file;
  StrandParams strands;
  NoiseFlowParams flow;
  FluidFlowParams fluid;
  StirParams stir;
  ClothParams cloth;
  Obstacles obstacles;

  [[nodiscard]] int views() const { return split ? 2 : 1; }
  [[nodiscard]] FieldKind field_of(int view) const { return view == 0 ? field : compare; }
  [[nodiscard]] bool shows(FieldKind kind) const { return field == kind || (split && compare == kind); }
  [[nodiscard]] bool shows_noise() const { return shows(FieldKind::kCurl) || shows(FieldKind::kChannels); }
  [[nodiscard]] bool shows_file() const { return shows(FieldKind::kFile) || shows(FieldKind::kRepaired); }
  /// The fluid is flat, whatever `space` says.
  [[nodiscard]] bool solid() const { return space == Space::kSolid && !shows(FieldKind::kFluid); }
  [[nodiscard]] bool has_obstacles() const { return !solid() && !shows_file(); }
};

void declare_silk(ParamTable& table, SilkParams& params);

}  // namespace whorl::silk
