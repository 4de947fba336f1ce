#pragma once

#include "core/units.h"

namespace whorl {

/// Turns the time between frames into ticks, and says where the picture stands between two of them. What cannot be done
/// in time is dropped: simulated time slows, and no backlog builds up. All times are in seconds.
class Pacer {
 public:
  static constexpr int kMostTicks = 4;

  struct Due {
    int ticks = 0;
    /// The moment at which the first of them reads the pointer, and the time from one to the next.
    double pointer_time = 0, pointer_step = 0;
    /// When they were asked for.
    double now = 0;
  };

  /// Call as each frame begins. `period` is the display's, and `speed` is 1 for real time.
  void begin_frame(double now, double period, double speed = 1);
  /// Carries on without counting the time that has passed.
  void skip_to(double now) { now_ = now; }
  /// For a pause: the picture stands on its tick.
  void settle();

  /// Whether ticks of this cost are best simulated in the frame that shows them, so that it shows the latest input.
  /// Slower ones are asked for early, and simulated while earlier frames are drawn.
  [[nodiscard]] bool fit_in_frame(double tick_cost) const;
  /// The ticks for a new batch, which will take `tick_cost` each. At no cost, they are for this very frame.
  Due ask(double tick_cost);
  /// The picture's time has reached the ticks that were asked for, or none were.
  [[nodiscard]] bool wants_batch() const;
  /// Call when those ticks are on screen.
  void arrive();

  /// In (0, 1].
  [[nodiscard]] float blend() const;

 private:
  [[nodiscard]] double cost_in_frames(double tick_cost) const;

  double now_ = 0, speed_ = 1;
  /// The last frame's length, and the same in simulated ticks.
  double frame_ = kTickSeconds, frame_ticks_ = 1;
  /// The picture's time less that of the tick on screen, in ticks. Above 0 it is waiting for the next.
  double behind_ = 0;
  int asked_ = 0;
  /// The tick on screen has been shown whole, and the picture must not go back.
  bool whole_ = true;
};

}  // namespace whorl
