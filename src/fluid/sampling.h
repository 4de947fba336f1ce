#pragma once

#include <array>

#include "fluid/fluid.h"

namespace whorl::fluid {

/// Points as one array for each axis. A flat grid's third is not read.
using Coordinates = std::array<const float*, 3>;

void sample_faces(const VelocityGrid& grid, int dimensions, Coordinates points, std::size_t count,
                  std::array<float*, 3> velocities);

/// Interpolates values that stand at the grid's cell centres.
void sample_centres(const VelocityGrid& grid, int dimensions, const float* centres, Coordinates points,
                    std::size_t count, float* values);

}  // namespace whorl::fluid
