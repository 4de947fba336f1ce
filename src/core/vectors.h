#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>

#include "core/column.h"

// Many points or vectors, stored as one array for each axis. That is the form in which every kernel takes them.
namespace whorl {

/// Borrowed arrays of x, y and z, each padded(count) long. In 2D, z is not used and may be null.
template <typename Float>
struct VectorArrays {
  std::array<Float*, 3> axes{};

  VectorArrays() = default;
  VectorArrays(Float* x, Float* y, Float* z = nullptr) : axes{x, y, z} {}
  template <typename Writable>
  VectorArrays(const VectorArrays<Writable>& other) : axes{other[0], other[1], other[2]} {}

  Float* operator[](std::size_t axis) const { return axes[axis]; }
  [[nodiscard]] glm::vec3 get(std::size_t i) const { return {axes[0][i], axes[1][i], axes[2] ? axes[2][i] : 0}; }
  void set(std::size_t i, glm::vec3 value) const {
    axes[0][i] = value.x;
    axes[1][i] = value.y;
    if (axes[2]) axes[2][i] = value.z;
  }
};
using Vectors = VectorArrays<float>;
using ConstVectors = VectorArrays<const float>;

/// Points are worked on this many at a time, so that every stage of a step stays on the stack and in the nearest cache.
inline constexpr std::size_t kBatch = 256;

/// Room for one number, or one vector, for each point of a batch.
using Scalars = std::array<float, kBatch>;
struct alignas(64) Batch {
  Scalars x, y, z;

  operator Vectors() { return {x.data(), y.data(), z.data()}; }
  operator ConstVectors() const { return {x.data(), y.data(), z.data()}; }
  float* operator[](std::size_t axis) { return Vectors(*this)[axis]; }
  [[nodiscard]] glm::vec3 get(std::size_t i) const { return {x[i], y[i], z[i]}; }
  void set(std::size_t i, glm::vec3 value) { Vectors(*this).set(i, value); }
};

/// Owned arrays, for any number of points. In 2D, z is empty.
struct VectorColumns {
  Column<float> x, y, z;

  void resize(std::size_t count, int dimensions = 3) {
    x.resize(padded(count));
    y.resize(padded(count));
    z.resize(dimensions == 3 ? padded(count) : 0);
  }
  Vectors from(std::size_t i) { return {x.data() + i, y.data() + i, z.empty() ? nullptr : z.data() + i}; }
  [[nodiscard]] ConstVectors from(std::size_t i) const { return const_cast<VectorColumns&>(*this).from(i); }
  [[nodiscard]] glm::vec3 get(std::size_t i) const { return {x[i], y[i], z.empty() ? 0 : z[i]}; }
  void set(std::size_t i, glm::vec3 value) { from(0).set(i, value); }
};

/// Calls body(first, count) for each batch of [begin, end).
template <typename Body>
void for_each_batch(std::size_t begin, std::size_t end, const Body& body) {
  for (std::size_t first = begin; first < end; first += kBatch) body(first, std::min(kBatch, end - first));
}

/// Runs `field(points, count, out)`, which takes a batch, on an array of any number of points. They are
/// clamped to ±10⁹, beyond which a float cannot tell one eddy from the next and products of coordinates overflow.
template <typename Field>
void sample_in_batches(const Field& field, std::span<const glm::vec3> points, std::span<glm::vec3> out) {
  Batch places{}, results{};
  for_each_batch(0, points.size(), [&](std::size_t first, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) places.set(i, glm::min(glm::max(points[first + i], -1e9f), 1e9f));
    field(places, count, results);
    for (std::size_t i = 0; i < count; ++i) out[first + i] = results.get(i);
  });
}

/// The normalised vector, or `otherwise` if it is nearly zero.
inline glm::vec2 unit_or(glm::vec2 vector, glm::vec2 otherwise) {
  const float length = glm::length(vector);
  return length > 1e-12f ? vector / length : otherwise;
}

/// The same direction, and no faster than `top_speed`.
template <typename Vector>
Vector clamp_speed(Vector velocity, float top_speed) {
  return velocity * (top_speed / std::max(glm::length(velocity), top_speed));
}

}  // namespace whorl
