#pragma once

#include <cmath>

#include "materials/dye_grid.h"

// Zalesak's test of advection (1979). In a unit square, here the stage's height, a disc of radius 0.15 stands at
// (0.5, 0.75) with y up. A slot 0.05 wide runs up it to 0.85. After any turn about the middle it should be as it was.
namespace whorl::dye {

/// `point` is on the stage, before any turn.
inline bool in_slotted_disc(glm::vec2 stage, glm::vec2 point) {
  const glm::vec2 from_centre = (point - stage / 2.0f) / stage.y * glm::vec2(1, -1) - glm::vec2(0, 0.25f);
  const bool in_slot = std::abs(from_centre.x) < 0.025f && from_centre.y < 0.1f;
  return glm::dot(from_centre, from_centre) < 0.15f * 0.15f && !in_slot;
}

/// Σ|ρ − exact| over Σ exact, where the exact disc has turned by this many radians and faded to this density.
double shape_error(const DyeGrid& dye, glm::vec2 stage, double turned, double density);

}  // namespace whorl::dye
