#pragma once

#include <cstddef>

// Arithmetic on arrays of padded(count) floats. `out` may be any of the inputs.
namespace whorl {

/// out = base + scale · step.
void add_scaled(const float* base, float scale, const float* step, std::size_t count, float* out);
/// out = offset + scale · in.
void rescale(float offset, float scale, const float* in, std::size_t count, float* out);
/// step = scale · in, and total += step.
void accumulate(float scale, const float* in, std::size_t count, float* step, float* total);

}  // namespace whorl
