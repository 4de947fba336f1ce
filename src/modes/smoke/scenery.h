#pragma once

#include "modes/smoke/blasts.h"
#include "modes/smoke/bodies.h"

namespace whorl::smoke {

/// Adds all that is not smoke: chimneys, stones, the ground, a missile and the flashes of blasts.
void describe_scenery(const SmokeParams& params, const Bodies& bodies, const Blasts& blasts, View& view);

}  // namespace whorl::smoke
