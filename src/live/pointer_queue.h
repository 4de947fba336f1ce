#pragma once

#include <deque>
#include <span>

#include "scene/take.h"

namespace whorl {

/// Positions are rounded to 1/32 of a stage unit: finer than any pixel, and few digits in a take.
inline constexpr float kPointerSteps = 32;

struct PointerSample {
  PointerEvent event;
  /// In seconds, on the clock of Pacer::Due::pointer_time.
  double time = 0;
};

/// SDL stamps events as it hands them over, so all those of one frame have one time. A mouse reports at a steady rate,
/// and this works out that rate, and from it when each report was made.
class SampleClock {
 public:
  /// Call once a frame, with the samples that have come since the last.
  void stamp(std::span<PointerSample> samples, double now);
  /// The time between two reports. Ticks read the pointer this far in the past, where they can interpolate.
  [[nodiscard]] double period() const;

 private:
  double last_poll_ = 0, last_arrival_ = -1, last_stamp_ = -1;
  /// Decaying sums of time and of reports, taken while the mouse moves. Their ratio is the period.
  double seconds_ = 0.008, reports_ = 1;
};

/// Gives each tick the pointer as it was at that tick's moment.
class PointerQueue {
 public:
  void push(const PointerSample& sample);
  [[nodiscard]] bool empty() const { return samples_.empty(); }

  /// A press, release or jump is not kept waiting for its time. It has a tick to itself, so that none is lost, and no
  /// hovering counts as a drag.
  PointerEvent next(double time);

 private:
  [[nodiscard]] bool needs_own_tick(const PointerSample& sample) const;
  void take_one();

  std::deque<PointerSample> samples_;
  /// The last sample that was taken from the queue, and the position that next() last returned.
  PointerSample last_;
  glm::vec2 given_{0};
};

}  // namespace whorl
