#pragma once

#include <algorithm>
#include <cmath>

#include "core/units.h"

namespace whorl {

/// Turns the time between frames into ticks. What cannot be done in time is dropped: simulated time slows, and no
/// backlog builds up.
class Pacer {
 public:
  static constexpr int kMostTicks = 4;

  struct Due {
    int ticks = 0;
    /// Where the picture stands between the last two ticks.
    float blend = 1;
  };

  Due advance(double seconds) {
    const double elapsed = std::min(seconds * kTicksPerSecond, double{kMostTicks});
    const double beyond = elapsed - lead_;
    const int ticks = std::max(0, static_cast<int>(std::ceil(beyond - 1e-9)));
    lead_ = std::max(ticks - beyond, 0.0);
    // When frames are slower than ticks, the eye gains nothing from a picture between two of them.
    return {ticks, elapsed > 1.5 ? 1 : static_cast<float>(1 - lead_)};
  }

  /// For a pause: the picture stands on its tick.
  void settle() { lead_ = 0; }

 private:
  /// How far the simulation is ahead of the picture, in ticks.
  double lead_ = 0;
};

}  // namespace whorl
