#pragma once

#include "core/function_ref.h"
#include "core/params.h"
#include "core/vectors.h"

namespace whorl {

enum class Integrator { kEuler, kMidpoint, kRk4 };

/// Adds `particles.integrator`.
Param& declare_integrator(ParamTable& table, Integrator& integrator);

/// Writes the velocity at each of at most kBatch points. It may read and write padded(count) of them.
using BatchField = FunctionRef<void(ConstVectors points, std::size_t count, Vectors velocities)>;

// Both of these integrate dx/dt = v(x) over `seconds` for a batch of points, and sample the field at `points` first.
// They differ only in how RK4's sum is rounded. Stored takes replay through each order, so both stay.

/// Writes the mean velocity along each point's path.
void mean_velocity(Integrator integrator, BatchField field, ConstVectors points, std::size_t count, float seconds,
                   Vectors mean);
/// Writes how far each point moves, and adds that to it.
void advect(Integrator integrator, BatchField field, Vectors points, std::size_t count, float seconds, Vectors motion);

}  // namespace whorl
