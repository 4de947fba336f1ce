#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

#include "render/renderer.h"

namespace whorl {

/// Lowers the window's drawing quality while frames are slow, and raises it again when there is time. A graphics
/// card aims at the display's rate. Software aims at only 12 frames a second, or it would give up too much quality.
class Governor {
 public:
  explicit Governor(bool software);

  /// Call with each tick that is to be drawn.
  void expect(const DrawList& list);
  /// `rows` is the picture's full height, and `period` the seconds from one of the display's frames to the next.
  void observe(double draw_seconds, int rows, double period);
  [[nodiscard]] Quality quality() const;
  /// What has been given up, or nothing.
  [[nodiscard]] std::string notice() const;

 private:
  [[nodiscard]] std::size_t most_marks() const { return std::max(most_marks_, fewest_marks_); }
  void lower();
  void raise();

  bool software_;
  std::size_t most_marks_;
  /// The longest run of sprites or strokes, and the shortest that it may be thinned to.
  std::size_t marks_ = 0, fewest_marks_ = 0;
  int rows_ = 0;
  std::size_t level_ = 0;
  int frames_ = 0;
  double seconds_ = 0;
};

}  // namespace whorl
