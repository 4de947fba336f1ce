#pragma once

#include <cstdint>

#include "core/units.h"
#include "formats/numbers.h"

namespace whorl {

/// Where a frame falls among the ticks of a film: `blend` of the way from tick - 1 to tick.
struct FrameTime {
  std::int64_t tick = 0;
  float blend = 1;
};

/// So many frames in so many ticks.
struct FrameRate {
  std::int64_t frames = kTicksPerSecond;
  std::int64_t ticks = kTicksPerSecond;
};

/// In whole numbers, so that a live recording and its replay agree.
constexpr FrameTime frame_time(std::int64_t frame, FrameRate rate) {
  const std::int64_t tick = (frame * rate.ticks + rate.frames - 1) / rate.frames;
  return {tick, 1 - static_cast<float>(tick * rate.frames - frame * rate.ticks) / static_cast<float>(rate.frames)};
}

inline FrameRate frame_rate(Fps fps) { return {fps.frames, kTicksPerSecond * fps.seconds}; }

/// Frame k shows time k / fps.
inline FrameTime frame_time(std::int64_t frame, Fps fps) { return frame_time(frame, frame_rate(fps)); }

/// The frames whose time is before this many ticks.
inline std::int64_t frames_in(std::int64_t ticks, Fps fps) {
  const FrameRate rate = frame_rate(fps);
  return (ticks * rate.frames + rate.ticks - 1) / rate.ticks;
}

}  // namespace whorl
