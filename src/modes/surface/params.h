#pragma once

#include <tuple>

#include "core/params.h"
#include "flows/integrator.h"
#include "materials/warm_up.h"
#include "noise/noise.h"

namespace whorl::surface {

enum class Landform { kPlane, kSphere };
enum class FlowRule { kOff, kDownhill, kCurl };
enum class ColourBy { kHeight, kDepth, kSpeed };
/// In the order that shaders/solids/land.glsl expects.
enum class Cover { kPalette, kEarth, kLava };

/// All that decides the shape of the land.
struct LandParams {
  Landform shape = Landform::kSphere;
  float displacement = 0.025f;
  NoiseParams noise{.type = NoiseType::kSimplex, .frequency = 1.3f, .octaves = 3, .persistence = 0.33f, .evolve = 0};
  int dimensions = 3;
  glm::vec3 move{0};
  glm::vec3 rotate{0};
  glm::vec3 scale{1};

  [[nodiscard]] auto members() const {
    return std::tie(shape, displacement, noise.type, noise.frequency, noise.octaves, noise.lacunarity,
                    noise.persistence, noise.turbulence, noise.evolve, dimensions, move, rotate, scale);
  }
  friend bool operator==(const LandParams& a, const LandParams& b) { return a.members() == b.members(); }
};

struct StreamParams {
  int count = 2200;
  FlowRule flow = FlowRule::kCurl;
  float speed = 2.3f;
  Integrator integrator = Integrator::kRk4;
  float shortest_life = 5;
  float longest_life = 9;
  float lift = 0.004f;
  float release = 0.04f;
  WarmUp warm_up{.automatic_seconds = 3.2f};
};

/// What the mesh depends on, besides LandParams.
struct MeshParams {
  int resolution = 96;
  Cover cover = Cover::kEarth;
  float sea = 0.52f;
  float sun = 12;
  float rivers = 0;
  friend bool operator==(const MeshParams&, const MeshParams&) = default;
};

struct PictureParams {
  float size = 0;
  float head_light = 2;
  ColourBy colour_by = ColourBy::kHeight;
  float brightness = 2.2f;
  float burst = 1;
  float trail_seconds = 3.2f;
  float trail_width = 0.0017f;
  MeshParams mesh;
  float aim = 0;
  float light = 1;
  float relief = 5;
  int contours = 16;
  float haze = 1;
  int stars = 420;
};

struct Params {
  LandParams land;
  StreamParams streams;
  PictureParams picture;

  void declare(ParamTable& table);
  [[nodiscard]] bool shows_rivers() const { return picture.mesh.rivers > 0 && land.shape == Landform::kPlane; }
};

}  // namespace whorl::surface
