#pragma once

#include "fluid/fluid.h"
#include "modes/globe/params.h"
#include "modes/globe/winter.h"

namespace whorl::globe {

/// Flakes lie this far above the scenery, so that it does not hide them.
inline constexpr float kRestingHeight = 0.004f;
/// No flake is further from the centre.
inline constexpr float kFlakeLimit = 0.9999f;

struct Flakes {
  std::size_t count = 0;
  VectorColumns position;
  VectorColumns velocity;
  /// Over the last tick.
  VectorColumns motion;
  /// 0 to 1, and fixed: heavier flakes are larger, and sink faster.
  Column<float> weight;
  /// How far it has tumbled, in turns from 0 to 1.
  Column<float> roll;
  /// Rises to 1 while it lies still, and falls to 0 when it is lifted.
  Column<float> rest;
};

/// What one tick does to every flake, besides the water's flow.
struct Fall {
  /// Null in an empty globe.
  const SceneDistance* scenery = nullptr;
  float sink = 0;
  float lift = 0;
  /// The speed of the shake, which jolts flakes out of corners that no current reaches.
  float jolt = 0;
  /// How far every flake's glide has turned, in radians.
  float glide_angle = 0;
  /// Of a flake's velocity relative to the water: the share that is left after the tick, and its mean over the tick.
  float slip_left = 0, mean_slip = 0;
};

/// Moves one batch of flakes, given the water's mean velocity along their paths.
void fall(const Fall& tick, Flakes& flakes, std::size_t first, std::size_t count, Vectors flow);

/// How many turns a flake tumbles for each radius that it travels.
constexpr float tumble_of(float weight) { return 7 - 4 * weight; }
/// Past this speed, in radii a second, flakes tumble no faster: they would only flicker.
inline constexpr float kFastestTumble = 0.25f;

class Snow {
 public:
  void reset(std::uint32_t seed) { seed_ = seed; }
  /// Adds or removes flakes at the end of the list, and moves any that new scenery would bury. True if any may have
  /// moved.
  bool retune(const SnowParams& params, const Fluid& fluid, Scenery scenery);
  void step(const SnowParams& params, const Fluid& fluid, float jolt, std::int64_t tick_index);

  [[nodiscard]] const Flakes& flakes() const { return flakes_; }

 private:
  std::uint32_t seed_ = 0;
  const SceneDistance* scenery_ = nullptr;
  Flakes flakes_;
};

/// A flake's width over the middling one's: most are specks, and a few are crystals.
constexpr float size_of(float weight) {
  const float cubed = weight * weight * weight;
  const float rare = cubed * cubed * cubed * cubed;
  return 0.55f + 0.7f * weight + 3.3f * rare * rare * rare * rare * rare;
}

}  // namespace whorl::globe
