#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

// Silk works on a batch of points at a time, so that all of a tick's scratch is on the stack and in the nearest cache.
namespace whorl::silk {

inline constexpr std::size_t kBatch = 256;

/// The arrays of x, y and z, each padded(count) long. A flat world leaves z alone.
using Inputs = std::array<const float*, 3>;
using Outputs = std::array<float*, 3>;

using Scalars = std::array<float, kBatch>;

struct alignas(64) Vectors {
  std::array<Scalars, 3> parts;

  [[nodiscard]] Inputs in() const { return {parts[0].data(), parts[1].data(), parts[2].data()}; }
  Outputs out() { return {parts[0].data(), parts[1].data(), parts[2].data()}; }
};

/// Calls body(first, count) for each batch of [begin, end).
template <typename Body>
void for_each_batch(std::size_t begin, std::size_t end, const Body& body) {
  for (std::size_t first = begin; first < end; first += kBatch) body(first, std::min(kBatch, end - first));
}

}  // namespace whorl::silk
