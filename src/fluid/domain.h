#pragma once

#include <array>
#include <glm/vec3.hpp>

#include "core/function_ref.h"

// Where a fluid is, and what bounds it. A flat fluid has z = 0 everywhere.
namespace whorl {

struct Side {
  enum class Kind {
    kSlip,
    /// Drags the fluid along at `velocity`: zero for a wall at rest.
    kSticky,
    /// Blows at `velocity`, wherever the fluid can reach an open side. Elsewhere it is a wall.
    kInflow,
    /// The pressure is zero. What flows back in arrives at `velocity`.
    kOpen,
  };
  Kind kind = Kind::kSlip;
  glm::vec3 velocity{0};
  friend bool operator==(const Side&, const Side&) = default;
};

struct FluidDomain {
  /// With no depth in z, the fluid is flat. Cells are cubes, so the grid may overhang x and z by under half a cell.
  glm::vec3 min{-1}, max{1};
  /// Low x, high x, low y, high y, low z, high z.
  std::array<Side, 6> sides{};
  friend bool operator==(const FluidDomain&, const FluidDomain&) = default;
};

/// The solid nearest to a point.
struct Wall {
  /// Positive in the fluid and negative in the solid. It need only be a true distance within a cell of the surface.
  float distance = 1e6f;
  bool sticky = false;
};

/// It is called from several threads.
using WallFunction = FunctionRef<Wall(glm::vec3 point)>;
inline constexpr auto kNoWalls = [](glm::vec3 /*point*/) { return Wall{}; };

/// The part of a fluid that a force reaches: what is both in a box and in a ball.
struct Zone {
  static constexpr float kFar = 1e9f;
  glm::vec3 min{-kFar}, max{kFar};
  glm::vec3 centre{0};
  float radius = kFar;

  static Zone everywhere() { return {}; }
  static Zone box(glm::vec3 low, glm::vec3 high) { return {.min = low, .max = high}; }
  static Zone ball(glm::vec3 middle, float reach) { return {.centre = middle, .radius = reach}; }
};

/// A sphere about the origin that drags the fluid beside it: along `slide` as far as that lies in the sphere's surface,
/// and round with `spin`.
struct ShellDrag {
  /// It reaches all the fluid beyond this.
  float inner_radius = 0;
  glm::vec3 slide{0}, spin{0};
  /// How much of the way to that velocity the fluid is brought, 0 to 1.
  float share = 0;
};

/// A smooth whirl with no divergence: spin × r · (1 − r²/radius²)² at an offset r within its radius.
struct Whirl {
  glm::vec3 centre{0};
  /// The angular velocity at the centre, in rad/s. A flat fluid uses z alone.
  glm::vec3 spin{0};
  float radius = 1;
};

}  // namespace whorl
