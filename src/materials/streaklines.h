#pragma once

#include <algorithm>
#include <cstddef>
#include <glm/vec2.hpp>
#include <span>

#include "core/column.h"
#include "flows/integrator.h"
#include "shapes/shape.h"

namespace whorl {

/// Where dye enters the flow.
struct Nozzle {
  glm::vec2 position{0};
  bool open = true;
};

/// What carries streaklines, and what ends them.
struct StreakFlow {
  /// In units a second. It is called from several threads.
  BatchField velocity;
  std::span<const Shape> obstacles;
  /// Dye is forgotten outside this box, and after this many seconds.
  glm::vec2 low{-1e6f}, high{1e6f};
  float lifetime = 10;
};

/// A streakline joins all the fluid that has passed through one nozzle. Each is a chain of points on a flat stage,
/// which gains points where it stretches or bends, and loses them where it is straight.
class Streaklines {
 public:
  struct Point {
    glm::vec2 position{0};
    /// In the last tick.
    glm::vec2 motion{0};
    /// Of length 1, toward the nozzle.
    glm::vec2 tangent{1, 0};
    /// Of the piece from here to the next point: its length, and its dye, which is its length when it left the nozzle.
    /// A gap holds no dye.
    float length = 0, dye = 0;
    float age = 0;

    [[nodiscard]] bool joined() const { return dye > 0; }
    /// 1 at the nozzle, and ½ once the piece is twice as long.
    [[nodiscard]] float thickness() const { return dye / length; }
  };

  /// The most that a piece strays from the smooth curve through its ends, and the longest that it is.
  static constexpr float kTolerance = 0.06f, kLongestPiece = 10;

  /// Starts again with the lines that these nozzles would have drawn, had the flow always been as it is.
  void fill(std::span<const Nozzle> nozzles, const StreakFlow& flow, std::size_t most_points);
  /// Carries the lines on, and joins each to its nozzle. A line past the last nozzle drifts away. `most_points` is at
  /// least twice the number of lines.
  void step(std::span<const Nozzle> nozzles, const StreakFlow& flow, std::size_t most_points, float ticks = 1);

  [[nodiscard]] std::size_t lines() const { return lines_.size(); }
  /// From the oldest point to the newest.
  [[nodiscard]] std::span<const Point> line(std::size_t index) const {
    return std::span(points_).subspan(lines_[index].first, lines_[index].count);
  }
  [[nodiscard]] std::span<const Point> points() const { return points_; }
  /// A thinner piece is dropped.
  [[nodiscard]] float thinnest() const { return kThinnest * std::max(scarcity_ / kMostSlack, 1.0f); }

 private:
  static constexpr float kThinnest = 1.0f / 500, kMostSlack = 4;

  struct Line {
    std::size_t first = 0, count = 0;
    /// Its newest point is at its nozzle.
    bool attached = false;
  };

  void carry(const StreakFlow& flow, float ticks);
  void feed(std::span<const Nozzle> nozzles, const StreakFlow& flow, std::size_t most_points);
  void resample(const StreakFlow& flow, std::size_t most_points);

  Column<Line> lines_;
  /// Line after line. A tick copies them to `fed_` with the new points, and resamples them back.
  Column<Point> points_, fed_;
  /// It rises from 1 while points run short. That first widens the tolerance, and then drops the faintest dye.
  float scarcity_ = 1;
};

}  // namespace whorl
