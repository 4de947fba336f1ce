#pragma once

#include <cmath>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "fluid/params.h"
#include "materials/dye_grid.h"
#include "materials/sprite_file.h"
#include "materials/streaks.h"
#include "materials/warm_up.h"
#include "modes/mode.h"
#include "modes/smoke/emitters.h"
#include "modes/smoke/vortices.h"
#include "noise/noise.h"
#include "shapes/shape_list.h"

// The defaults are the bare mode. Speeds are per tick, as they are per frame in Volynskov's "Adding Turbulence to a
// Particle System".
namespace whorl::smoke {

enum class TurbulenceKind { kNone, kVortices, kEmbedded, kGrid, kNoise, kFluid };
enum class PuffShape { kPuff, kLeaf };
enum class Shading { kVolume, kSprites };
enum class ColourBy { kLight, kAge, kSpeed, kSpin, kOrigin };
enum class Missile { kNone, kStone, kRocket, kCharge };

struct PuffParams {
  int count = 4000;
  float lifetime = 7;
  float lifetime_spread = 0.25f;
  float damping = 0.99f;
  float growth = 1.003f;
  float size = 14;
  float size_spread = 0.45f;
  float spin = 0.01f;
  bool solid = false;

  /// For drawing only, since std::pow differs between systems.
  [[nodiscard]] float middle_aged_radius() const { return size * std::pow(growth, lifetime * kTicksPerSecond / 2); }
};

struct PictureParams {
  PuffShape shape = PuffShape::kPuff;
  Shading shading = Shading::kVolume;
  float opacity = 0.4f;
  float fade_in = 0.03f;
  ColourBy colour_by = ColourBy::kLight;
  float colour_range = 1;
  float embers = 0;
  float light_direction = 140;
  float least_size = 0;
  float relief = 1;
  float shadow = 1;
  int soft_rows = 400;
  float overlap = 5.5f;
  float leaf_share = 0.05f;
  Colour water{0x3aa6b8};
};

struct AirParams {
  glm::vec2 wind{0.65f, -0.95f};
  float gravity = 0;
  float floor = 0;

  [[nodiscard]] std::optional<float> floor_y(glm::vec2 stage) const {
    return floor > 0 ? std::optional(stage.y * (1 - floor)) : std::nullopt;
  }
};

struct SheddingParams {
  float strength = 0;
  float strouhal = 0.2f;
  float lifetime = 6;
  /// The radius of the body that follows the pointer.
  float body = 0;
};

struct DragParams {
  float radius = 42;
  float strength = 0.9f;
  float smoke = 0.5f;
};

struct BlastParams {
  float radius = 130;
  float strength = 2.2f;
  float smoke = 0;
  float glow = 0.6f;
  Missile missile = Missile::kNone;
  glm::vec2 target{0.5f, 0.5f};
  float period = 6;
};

inline constexpr int kMostLayers = 4;

struct EmbeddedParams {
  int layers = 3;
  int sheets = 3;
  float speed = 0.05f;
  float radius = 50;
};

struct GridParams {
  int resolution = 45;
  float speed = 0.12f;
  float spread = 0.02f;
  float damping = 0.998f;
};

struct DyeParams {
  bool on = false;
  int resolution = usual_dye_rows();
  float fade = 0.12f;
  int ribbons = 6;
  /// The middle of the first emitter's colours, and that of the last's.
  glm::vec2 hues{0.2f, 0.8f};
  DyeLook look{.strength = 0.5f, .relief = 2, .gloss = 0.8f};
};

struct Params {
  Params();
  void declare(ParamTable& table);

  TurbulenceKind turbulence = TurbulenceKind::kVortices;
  Space space = Space::k2d;
  WarmUp warm_up{.automatic_seconds = 10};
  PuffParams puffs;
  PictureParams picture;
  SpriteFile sprite;
  StreakParams streaks;
  DyeParams dye;
  AirParams air;
  Emitters emitters;
  CarriedParams carried{
      .count = 72, .lifetime = 6, .speed = 0.1f, .scale = 800, .variety = 0.6f, .swell = 2.2f, .flank = 1.3f};
  VortexRules rules{.blend = {.weighting = Weighting::kCompact, .pull = 0.09f, .spin = 0.5f}, .grip = 0.03f};
  Eddies eddies;
  Discs obstacles;
  ShapeList shapes;
  SheddingParams shedding;
  DragParams drag;
  BlastParams blast;
  EmbeddedParams embedded;
  GridParams grid;
  /// How readily puffs take the velocity of the grid or the fluid.
  float hold = 0.3f;
  NoiseParams noise{.type = NoiseType::kPerlin, .frequency = 5, .octaves = 2, .evolve = 0.5f};
  float noise_force = 0.04f;
  FluidParams fluid{.resolution = 64, .confinement = 0.3f};
  float fluid_detail = 0.2f;

  [[nodiscard]] bool is_3d() const { return space == Space::k3d; }
  [[nodiscard]] int dimensions() const { return is_3d() ? 3 : 2; }
  [[nodiscard]] const ShapeList& flat_shapes() const { return is_3d() ? ShapeList::none() : shapes; }
  [[nodiscard]] bool has_dye() const { return dye.on && !is_3d(); }
  /// Where there is dye, or there are streaklines, a drag adds more of those instead.
  [[nodiscard]] bool trails_puffs() const { return drag.smoke > 0 && (is_3d() || !(streaks.on || dye.on)); }
  [[nodiscard]] bool turbulent() const { return turbulence != TurbulenceKind::kNone; }
};

/// Smoke is always simulated in stage units with y down, so that its parameters mean the same in 2D and 3D. In 3D it is
/// shown and exported with y up, and the stage's height from -1 to 1: half a turn about x, which keeps handedness.
class StageFrame {
 public:
  StageFrame(glm::vec2 stage, bool is_3d)
      : middle_(is_3d ? glm::vec3(stage / 2.0f, 0) : glm::vec3(0)),
        scale_(is_3d ? glm::vec3(2, -2, -2) / stage.y : glm::vec3(1)) {}

  [[nodiscard]] glm::vec3 point(glm::vec3 on_stage) const { return (on_stage - middle_) * scale_; }
  [[nodiscard]] glm::vec3 vector(glm::vec3 on_stage) const { return on_stage * scale_; }
  [[nodiscard]] float length(float on_stage) const { return on_stage * scale_.x; }
  [[nodiscard]] glm::vec3 stage_point(glm::vec3 in_world) const { return in_world / scale_ + middle_; }
  [[nodiscard]] glm::vec3 stage_vector(glm::vec3 in_world) const { return in_world / scale_; }

 private:
  glm::vec3 middle_, scale_;
};

}  // namespace whorl::smoke
