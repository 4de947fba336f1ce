#pragma once

#include <glm/vec3.hpp>
#include <span>

#include "modes/smoke/air.h"

namespace whorl::smoke {

/// How a vortex's hold falls with q = r²/scale. Each is 1 at the centre and ½ at q = 1.
enum class Weighting {
  kInverseSquare,  // 1 / (1 + q)
  kInverseFourth,  // 1 / (1 + q²)
  kGaussian,       // 2^-q
  kCompact,        // (1 - (1 - √½) q)², and 0 once that has reached 0
};

/// A vortex at one tick, as particles feel it: a solid wheel that moves and turns.
struct VortexSample {
  glm::vec3 position{0}, velocity{0};
  /// The angular velocity in radians a tick. On a flat stage it lies along z, and +z turns clockwise.
  glm::vec3 spin{0};
  /// A radius squared.
  float scale = 1;
  /// The weight at the centre, 0 to 1.
  float gain = 1;
};

struct Blend {
  Weighting weighting = Weighting::kInverseSquare;
  /// How far particles are drawn toward the axis, as a share of the vortex's own speed where they are.
  float pull = 0;
  /// The share of the weight by which a particle's spin follows the vortex's.
  float spin = 0;
};

/// The vortex blend: moves each velocity toward that of each vortex in turn.
void blend_toward(std::span<const VortexSample> vortices, const Blend& blend, const MoverBlock& movers);

/// A vortex for each mover, which no other mover feels.
struct OwnVortices {
  /// Their spins are about `axis`, which is of length 1.
  MoverBlock centres;
  const float* gains = nullptr;
  glm::vec3 axis{0, 0, 1};
  float scale = 1;
};

void blend_toward(const OwnVortices& own, const Blend& blend, const MoverBlock& movers);

/// Sets each velocity to the sum of weight · ω × r over the vortices. With the inverse-square weight, that is the flow
/// around point vortices with soft cores (Kaufmann 1962; Scully 1975).
void induce(std::span<const VortexSample> vortices, Weighting weighting, const MoverBlock& movers);

}  // namespace whorl::smoke
