#pragma once

#include <cstdint>

#include "scene/take.h"

namespace whorl {

inline constexpr std::int64_t kTourStopTicks = 10 * kTicksPerSecond;

/// The best presets in turn, each with a caption and a scripted pointer.
Take tour_take(std::int64_t ticks_per_stop = kTourStopTicks);

}  // namespace whorl
