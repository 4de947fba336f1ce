#pragma once

#include "scene/take.h"

namespace whorl {

/// How a segment's flat trails stand at one tick. It follows from the parameters, with nothing simulated.
struct TrailPast {
  /// The first tick whose strokes can still show.
  std::int64_t first_tick = 0;
  /// See DrawList.
  double clock = 0, step = 0;
};

TrailPast trail_past(const Segment& segment, std::int64_t tick);

inline std::int64_t first_trail_tick(const Segment& segment, std::int64_t tick) {
  return trail_past(segment, tick).first_tick;
}

}  // namespace whorl
