#pragma once

#include <cstdint>

#include "core/units.h"

namespace whorl {

/// Where a frame falls among the ticks of a film: `blend` of the way from tick - 1 to tick.
struct FrameTime {
  std::int64_t tick = 0;
  float blend = 1;
};

/// Frame k shows time k / fps. In whole numbers, so that a live recording and its replay agree.
constexpr FrameTime frame_time(std::int64_t frame, int fps) {
  const std::int64_t tick = (frame * kTicksPerSecond + fps - 1) / fps;
  return {tick, 1 - static_cast<float>(tick * fps - frame * kTicksPerSecond) / static_cast<float>(fps)};
}

/// The frames whose time is before this many ticks.
constexpr std::int64_t frames_in(std::int64_t ticks, int fps) {
  return (ticks * fps + kTicksPerSecond - 1) / kTicksPerSecond;
}

}  // namespace whorl
