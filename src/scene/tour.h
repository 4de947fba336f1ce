#pragma once

#include <cstdint>

#include "scene/take.h"

namespace whorl {

inline constexpr std::int64_t kTourStopTicks = 10 * kTicksPerSecond;

/// How much of the picture is a stop's own, this many ticks into it. The rest is the stop before, which plays on.
float cross_fade_share(std::int64_t stop_ticks, double ticks_in);

/// The best presets in turn, each with a caption and a scripted pointer.
Take tour_take(std::int64_t ticks_per_stop = kTourStopTicks);

}  // namespace whorl
