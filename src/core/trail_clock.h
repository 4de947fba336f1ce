#pragma once

#include <cstdint>

#include "core/units.h"

// Flat trails fade as e^-clock. The clock is cut into epochs of length kTrailEpoch. Each epoch's strokes go into one
// buffer, and a picture is the last two buffers, dimmed as they are read. So fading needs no pass of its own, old
// trails end at exactly zero, and a picture depends on no tick before those two epochs.
namespace whorl {

inline constexpr double kTrailEpoch = 5;

/// A twentieth is about e^-3.
constexpr double trail_fade_per_tick(float trail_seconds) { return 3 / (double{trail_seconds} * kTicksPerSecond); }

constexpr std::int64_t trail_epoch(double clock) { return static_cast<std::int64_t>(clock / kTrailEpoch); }

/// Follows the clock tick by tick, to find where the drawing of a picture has to start.
class TrailEpochs {
 public:
  void advance(std::int64_t tick, double fade) {
    const std::int64_t before = trail_epoch(clock_);
    clock_ += fade;
    if (trail_epoch(clock_) == before) return;
    older_start_ = newer_start_;
    newer_start_ = tick;
  }

  /// Two ticks before the first that shows, since a stroke's curve depends on the two before it (render/curves.h).
  [[nodiscard]] std::int64_t first_needed_tick() const { return older_start_ > 2 ? older_start_ - 2 : 0; }

 private:
  double clock_ = 0;
  std::int64_t older_start_ = 0;
  std::int64_t newer_start_ = 0;
};

}  // namespace whorl
