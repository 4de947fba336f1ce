#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <span>

#include "core/vectors.h"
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

/// The state of the script, whose names for it are in brackets.
struct Sprites {
  std::size_t count = 0;
  /// (xo, yo)
  VectorColumns home;
  /// From home to where it is.
  VectorColumns offset;
  /// Its velocity from the pointer's pushes (dx, dy), and the sum of that so far (dxt, dyt).
  VectorColumns drift, shift;
  /// How far it moved in the last tick.
  VectorColumns motion;
  /// Its place in its loop (angn), its angular velocity (angdelt), and what the pointer last added to that (rot).
  Column<float> angle, rate, impulse;
  /// From -1 to 1: its own share of fizz and flourishes.
  Column<float> temper;

  /// How far beats have thrown it from where the script has it, and how fast that changes.
  VectorColumns thrown, flight;

  /// Keeps those that remain.
  void resize(std::size_t sprites) {
    count = sprites;
    for (VectorColumns* points : {&home, &offset, &drift, &shift, &motion, &thrown, &flight}) points->resize(count, 2);
    for (Column<float>* column : {&angle, &rate, &impulse, &temper}) column->resize(padded(count));
  }

  void rest_at(std::size_t i, glm::vec2 place) {
    home.set(i, {place, 0});
    for (VectorColumns* points : {&offset, &drift, &shift, &motion, &thrown, &flight}) points->set(i, glm::vec3(0));
    angle[i] = rate[i] = impulse[i] = 0;
  }

  [[nodiscard]] glm::vec2 position(std::size_t i) const { return home.get(i) + offset.get(i) + thrown.get(i); }
};

/// A pointer that moved in this tick. One at rest does nothing.
struct Sweep {
  glm::vec2 position{0}, motion{0};
  float previous_y = 0;
};

/// All that acts on the sprites in one tick.
struct Forces {
  Response response;
  Records<Sweep, kMostPointers> sweeps;
  /// The angular velocity added to a sprite whose temper is 1.
  float fizz = 0;
  std::span<const Wave> waves;
  /// The share of the waves' drift that the sprites take.
  float current = 1;
  /// The box that sprites wrap around in, unless its size is zero.
  glm::vec2 wrap_corner{0}, wrap_size{0};
};

/// One tick of the sprites from `begin`, a multiple of kMaxLanes, up to `end`.
void step_sprites(const Forces& forces, std::size_t begin, std::size_t end, Sprites& sprites);

/// Moves the sprites in that range that are inside the shape to its rim.
void keep_outside(const Shape& shape, float friction, std::size_t begin, std::size_t end, Sprites& sprites);

}  // namespace whorl::swirl
