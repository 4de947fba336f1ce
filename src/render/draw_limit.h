#pragma once

#include <cstddef>

#include "core/function_ref.h"

namespace whorl {

/// One frame of a heavy scene can take minutes to draw. While a limit lives, this thread draws its marks in slices of a
/// tenth of a second, can be cancelled between two, and leaves out those for which it has no time left.
class DrawLimit {
 public:
  /// Slices are timed only where OpenGL is drawn in software, since waiting for each would stall a graphics card.
  DrawLimit(bool software, double seconds);
  DrawLimit(const DrawLimit&) = delete;
  DrawLimit& operator=(const DrawLimit&) = delete;
  ~DrawLimit();

  /// Resets the time budget for a new frame.
  void restart() {
    spent_ = 0;
    reached_ = false;
  }
  /// Whether marks have been left out since restart().
  [[nodiscard]] bool reached() const { return reached_; }

  /// Calls draw(first, count) for [0, marks), at most `most` at a time, under this thread's limit if it has one. False
  /// if some were left out.
  static bool in_slices(std::size_t marks, std::size_t most, FunctionRef<void(std::size_t, std::size_t)> draw);

 private:
  bool software_;
  double seconds_, spent_ = 0;
  bool reached_ = false;
  /// The limit that this one stands in for while it lives.
  DrawLimit* outer_;
};

}  // namespace whorl
