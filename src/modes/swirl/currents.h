#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <span>

#include "modes/swirl/params.h"

namespace whorl::swirl {

/// A velocity of `amplitude` · sin(k · x + phase). The amplitude is at right angles to k, so nothing is squeezed.
struct Wave {
  glm::vec2 k{0}, amplitude{0};
  float phase = 0;
};

/// Summed sine waves, which together make eddies.
class Currents {
 public:
  /// Each wave fits `period` a whole number of times, so that sprites which wrap around stay evenly spread.
  void retune(const CurrentParams& params, std::uint32_t seed, glm::vec2 period);
  void step();

  [[nodiscard]] std::span<const Wave> waves() const { return waves_.items(); }

 private:
  Records<Wave, kMostWaves> waves_;
  /// In radians a tick, and radians since tick 0.
  std::array<double, kMostWaves> rates_{}, travelled_{};
  std::array<float, kMostWaves> first_phases_{};
};

}  // namespace whorl::swirl
