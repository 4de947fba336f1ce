#pragma once

#include <tuple>

#include "core/params.h"
#include "noise/noise.h"
#include "particles/integrator.h"

namespace whorl::surface {

enum class Shape { kPlane, kSphere };
enum class Flow { kOff, kDownhill, kCurl };
enum class Colouring { kHeight, kDepth, kSpeed };

/// All that decides the lie of the land.
struct LandParams {
  Shape shape = Shape::kSphere;
  float displacement = 0.045f;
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
  int count = 3200;
  Flow flow = Flow::kCurl;
  float speed = 1.7f;
  Integrator integrator = Integrator::kRk4;
  float shortest_life = 3;
  float longest_life = 7;
  float lift = 0.007f;
  float size = 0.035f;
  Colouring colouring = Colouring::kHeight;
  float brightness = 1.7f;
  float trail_seconds = 2;
  float trail_width = 0.003f;
  float release = 0.12f;
};

struct PaintParams {
  int resolution = 96;
  float light = 0.35f;
  float relief = 4;
  int contours = 16;
  float haze = 1;
  int stars = 420;
};

struct Params {
  LandParams land;
  StreamParams streams;
  PaintParams paint;
};

void declare(ParamTable& table, Params& params);

}  // namespace whorl::surface
