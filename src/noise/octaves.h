#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/vectors.h"

// What the noise kernels are given: plain numbers and arrays.
namespace whorl {

enum class NoiseType { kValue, kPerlin, kSimplex, kVoronoi };

inline constexpr int kMostOctaves = 8;

/// Arrays that are null are left out, and so is the gradient past the noise's dimensions.
struct NoiseSamples {
  float* value = nullptr;
  Vectors gradient;
};

/// One layer of a fractal sum, at one moment.
struct Octave {
  /// A point is at `point * scale + shift` in the lattice.
  std::array<float, 3> scale{}, shift{};
  /// In the lattice's units, if it tiles.
  std::array<float, 3> period{};
  /// Each key turns a lattice point's hash into its random numbers at one whole time; the weights blend the two.
  std::array<std::uint32_t, 2> keys{};
  std::array<float, 2> weights{};
  float amplitude = 0;
  /// `amplitude * scale`, which converts a gradient from the lattice's units to the points'.
  std::array<float, 3> steepness{};
};

struct Octaves {
  NoiseType type = NoiseType::kValue;
  int dimensions = 2;
  bool tiles = false;
  bool turbulence = false;
  /// Added to the sum, to bring its mean to zero.
  float bias = 0;
  int count = 0;
  std::array<Octave, kMostOctaves> layers{};
};

void sum_octaves(const Octaves& octaves, const ConstVectors& points, std::size_t count, const NoiseSamples& samples);

}  // namespace whorl
