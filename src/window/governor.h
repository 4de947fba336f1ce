#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "render/renderer.h"

namespace whorl {

/// What one frame took, in seconds. A driver waits for the display at the swap, at the copy to the window or at the
/// next draw, so no time tells the cost of drawing for sure. Each is a limit on it.
struct FrameTimes {
  /// Until the picture was ready to copy to the window. It includes the card's own work only while the Governor
  /// measures.
  double drawing = 0;
  /// That, the copy and the swap.
  double showing = 0;
  /// That, the simulation and the jobs.
  double whole = 0;
};

/// Lowers the window's drawing quality while frames are late, and raises it again when there is time. A graphics card
/// aims at 60 frames a second, however fast the display. The processor aims at only 12, or it would give up too much.
class Governor {
 public:
  explicit Governor(bool on_processor);

  /// Call with each tick that is to be drawn.
  void expect(const DrawList& list);
  /// `rows` is the picture's full height, and `period` the seconds from one of the display's frames to the next.
  void observe(const FrameTimes& times, int rows, double period);
  /// Whether the window should wait for the drawing to end before it notes the time. A card that keeps up is left
  /// alone.
  [[nodiscard]] bool measures() const { return on_processor_ || in_doubt_ || reduced(); }
  [[nodiscard]] Quality quality() const;
  /// What has been given up, or nothing.
  [[nodiscard]] std::string notice() const;

 private:
  [[nodiscard]] std::size_t most_marks() const { return std::max(most_marks_, fewest_marks_); }
  [[nodiscard]] bool reduced() const;
  void judge(const FrameTimes& usual, double seconds, int rows, double period);
  void lower(int rows);
  void raise();

  bool on_processor_;
  std::size_t most_marks_;
  /// The longest run of sprites or strokes, and the shortest that it may be thinned to.
  std::size_t marks_ = 0, fewest_marks_ = 0;
  /// What is given up, in this order: the soft layers' full resolution, steps of the picture's, and the bloom.
  bool finest_;
  std::size_t step_ = 0;
  bool bloom_ = true;

  std::vector<FrameTimes> frames_;
  std::uint64_t run_ = 0;
  bool in_doubt_ = false;
  /// For how long frames have been on time, and must be before more quality is tried.
  double on_time_ = 0, patience_;
  /// The last change was a rise, which has yet to hold.
  bool trying_ = false;
  /// If drawing gets much quicker than this, the load has changed, and earlier failures no longer count.
  double drawing_before_trial_ = 0;
};

}  // namespace whorl
