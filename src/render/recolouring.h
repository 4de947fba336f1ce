#pragma once

#include <vector>

#include "render/view_frame.h"

namespace whorl {

/// Gives trails that were laid in one palette the colours of another. A pixel's light over its alpha is the mean colour
/// that was laid there. The nearest colour of the old ramp tells its hue.
class Recolouring {
 public:
  /// Cells along each axis, which is the square root of a channel.
  static constexpr int kSide = 32;

  explicit Recolouring(const Ramp& from);
  /// Sets the new palette.
  void set_target(const Ramp& to);

  /// The new colour for each cell, with red running fastest and blue slowest.
  [[nodiscard]] const std::vector<glm::vec4>& colours() const { return colours_; }

 private:
  std::vector<std::uint8_t> hues_;
  std::vector<glm::vec4> colours_;
  Gradient target_;
};

}  // namespace whorl
