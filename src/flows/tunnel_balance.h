#pragma once

#include <array>
#include <span>

#include "fluid/fluid.h"
#include "shapes/obstacles.h"

namespace whorl {

/// Weighs the stream's force on each obstacle, as a wind tunnel's balance does.
class TunnelBalance {
 public:
  /// A force over ½ U² L, where L is a disc's diameter or a figure's length. Lift is up the picture.
  struct Load {
    glm::vec2 centre{0}, heading{0};
    float length = 0, drag = 0, lift = 0;
    /// Of the fluid close round it.
    glm::vec3 momentum{0};
  };

  /// The first obstacle at one angle: its mean lift, that lift's mean distance from the mean, its mean drag, and for
  /// how long those were weighed.
  struct Reading {
    float lift = 0, swing = 0, drag = 0;
    std::int32_t ticks = 0;
  };
  /// In degrees.
  static constexpr int kSteepest = 30;

  /// Call it after each step. `speed` is the stream's.
  void weigh(const Fluid& fluid, const FluidParams& params, float speed, std::span<const Shape> obstacles, int ticks);
  /// Adds drag_coefficient and lift_coefficient, for the first obstacle.
  void measure(Readouts& readouts, int view) const;

  [[nodiscard]] std::span<const Load> loads() const { return loads_.items(); }
  /// For each whole degree from −kSteepest. An angle is positive with the upstream end raised.
  [[nodiscard]] std::span<const Reading> curve() const { return curve_; }
  [[nodiscard]] float angle() const { return angle_; }

 private:
  Records<Load, kMostObstacles> loads_;
  std::array<Reading, 2 * kSteepest + 1> curve_{};
  float angle_ = 0;
  /// What the curve is of, and for how long that has stood in the stream.
  std::shared_ptr<const Figure> figure_;
  std::int64_t ticks_ = 0;
};

}  // namespace whorl
