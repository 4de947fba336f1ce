#pragma once

#include <array>
#include <cstddef>
#include <glm/vec3.hpp>
#include <span>

#include "core/column.h"
#include "core/function_ref.h"
#include "particles/integrator.h"

// Particles in space, a few hundred at a time: few enough that every stage of a step stays in the first-level cache.
namespace whorl {

inline constexpr std::size_t kBatch = 256;

/// The arrays of x, y and z, each of padded() length.
struct Vectors {
  std::array<float*, 3> axes{};

  float* operator[](std::size_t axis) const { return axes[axis]; }
  [[nodiscard]] glm::vec3 get(std::size_t i) const { return {axes[0][i], axes[1][i], axes[2][i]}; }
  void set(std::size_t i, glm::vec3 value) const {
    for (int axis = 0; axis < 3; ++axis) axes[axis][i] = value[axis];
  }
};

/// Room on the stack for one batch.
struct Batch {
  alignas(64) std::array<float, kBatch> x, y, z;

  operator Vectors() { return {{x.data(), y.data(), z.data()}}; }
};

struct VectorColumns {
  Column<float> x, y, z;

  void resize(std::size_t count) {
    for (Column<float>* column : {&x, &y, &z}) column->resize(padded(count));
  }
  Vectors from(std::size_t first) { return {{x.data() + first, y.data() + first, z.data() + first}}; }
  [[nodiscard]] glm::vec3 get(std::size_t i) const { return {x[i], y[i], z[i]}; }
  void set(std::size_t i, glm::vec3 value) { from(0).set(i, value); }
};

/// Writes a vector for each of at most kBatch points. It may read and write padded(count) of them.
using BatchField = FunctionRef<void(Vectors points, std::size_t count, Vectors out)>;

/// The velocity that takes each point of a batch to where the integrator would have it after `seconds`. The field is
/// sampled at `points` first.
void mean_velocity(Integrator integrator, BatchField velocity, Vectors points, std::size_t count, float seconds,
                   Vectors mean);

/// Samples a field at any number of points that are stored one by one.
void sample_in_batches(BatchField field, std::span<const glm::vec3> points, std::span<glm::vec3> out);

}  // namespace whorl
