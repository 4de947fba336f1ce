#pragma once

#include "flows/integrator.h"
#include "fluid/params.h"
#include "materials/sprite_file.h"

namespace whorl::globe {

enum class Scenery { kNone, kWinter };
enum class WallKind { kSlip, kSticky };
enum class StartingFlow { kShaken, kSwirl };
enum class ColourBy { kSpeed, kVorticity };

struct ShakeParams {
  float grip = 8;
  float depth = 0.15f;
  float top_speed = 3;
  float spin = 0.85f;
  float stir = 0;
  float give = 1;
};

struct VortexParams {
  int count = 32;
  float spin = 9;
  float radius = 0.24f;
  float lifetime = 2.5f;
};

struct WaterParams {
  Scenery scenery = Scenery::kWinter;
  WallKind wall = WallKind::kSticky;
  FluidParams fluid{.viscosity = 0.0003f, .tolerance = 1e-2f};
  StartingFlow start = StartingFlow::kShaken;
  float start_speed = 1.5f;
  ShakeParams shake;
  VortexParams vortex;
};

struct SnowParams {
  int count = 4200;
  Integrator integrator = Integrator::kRk4;
  float sink = 0.04f;
  float inertia = 0.02f;
  float lift = 1;
};

struct PictureParams {
  float size = 0.0115f;
  float opacity = 1;
  float glint = 5;
  float flurries = 1.15f;
  int trails = 0;
  float trail_seconds = 1.5f;
  float trail_reach = 1.2f;
  float trail_light = 0.5f;
  float trail_width = 0.0036f;
  ColourBy colour_by = ColourBy::kSpeed;
  float top_vorticity = 4;
};

struct LightParams {
  float moon = 1;
  float lamps = 1;
  float water = 1;
  float room = 1;
};

struct Params {
  WaterParams water;
  SnowParams snow;
  PictureParams picture;
  LightParams light;
  SpriteFile sprite;

  void declare(ParamTable& table);
};

}  // namespace whorl::globe
