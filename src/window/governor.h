#pragma once

#include <cstddef>
#include <string>

#include "render/renderer.h"

namespace whorl {

/// Lowers the window's drawing quality while frames are slow, and raises it again when there is time.
class Governor {
 public:
  explicit Governor(bool software);

  /// `marks` is the length of the frame's longest run of sprites or strokes, and `rows` the picture's full height.
  void observe(double draw_seconds, std::size_t marks, int rows);
  [[nodiscard]] Quality quality() const;
  /// What has been given up, or nothing.
  [[nodiscard]] std::string notice() const;

 private:
  void lower(double mean_seconds);
  void raise();

  bool software_;
  std::size_t most_marks_;
  std::size_t marks_ = 0;
  int rows_ = 0;
  std::size_t level_ = 0;
  int frames_ = 0;
  double seconds_ = 0;
};

}  // namespace whorl
