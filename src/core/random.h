#pragma once

#include <cstdint>

namespace whorl {

/// Scrambles 32 bits. The multipliers are Wellons's "lowbias32" (Prospecting for Hash Functions, 2018).
constexpr std::uint32_t scramble(std::uint32_t bits) {
  bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
  return bits ^ (bits >> 16);
}

constexpr std::uint32_t combine(std::uint32_t hash, std::uint32_t next) { return scramble(hash + 0x9e3779b9U) ^ next; }

/// The random numbers of one life of one particle. Each is a hash of (seed, slot, generation, purpose), so none depends
/// on the order in which they are asked for, or on the thread that asks.
class Random {
 public:
  constexpr explicit Random(std::uint32_t seed, std::uint32_t slot = 0, std::uint32_t generation = 0)
      : hash_(combine(combine(seed, slot), generation)) {}

  [[nodiscard]] constexpr std::uint32_t bits(std::uint32_t purpose) const { return scramble(combine(hash_, purpose)); }

  /// In [0, 1).
  [[nodiscard]] constexpr float unit(std::uint32_t purpose) const {
    return static_cast<float>(bits(purpose) >> 8) * 0x1p-24f;
  }

  [[nodiscard]] constexpr float between(std::uint32_t purpose, float low, float high) const {
    return low + (high - low) * unit(purpose);
  }

 private:
  std::uint32_t hash_;
};

}  // namespace whorl
