#pragma once

#include <optional>

#include "core/vector_field.h"
#include "modes/mode.h"

namespace whorl {

/// A grid in the shape of the box, with this many samples along its longest side, and one slice if it is flat.
glm::ivec3 fitted_grid(const Box& box, int longest_side);

/// The first view's present velocity over the mode's bounds. A flat mode gives one slice, whatever the grid's z.
/// With `tiles`, the far faces are left out, since they would repeat the near ones.
VectorField sampled_field(Mode& mode, glm::ivec3 grid, bool tiles = false);

/// The same bounds on another grid, by trilinear interpolation.
VectorField resampled(const VectorField& field, glm::ivec3 grid);

}  // namespace whorl
