#pragma once

#include <deque>

#include "scene/take.h"

namespace whorl {

/// Spreads the pointer's samples, which come at the window's pace, over the ticks that follow.
class PointerQueue {
 public:
  void push(const PointerEvent& sample);
  [[nodiscard]] bool empty() const { return samples_.empty(); }

  /// The pointer for the next of `ticks_left` ticks, by the end of which the queue is empty unless it holds more clicks
  /// than ticks. A press, release or jump has a tick to itself, so that none is lost, and no hovering counts as a drag.
  PointerEvent next(int ticks_left);

 private:
  [[nodiscard]] bool stands_alone(const PointerEvent& sample) const;

  std::deque<PointerEvent> samples_;
  PointerEvent last_;
};

}  // namespace whorl
