#pragma once

#include <span>

#include "modes/smoke/state.h"

namespace whorl::smoke {

/// The velocity of the air at points of the stage, in units a tick: that which puffs there take up.
void air_velocity(const State& state, const Params& params, std::span<const glm::vec3> points,
                  std::span<glm::vec3> velocities);

}  // namespace whorl::smoke
