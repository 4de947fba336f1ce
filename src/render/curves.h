#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/geometric.hpp>
#include <optional>
#include <span>
#include <vector>

#include "core/function_ref.h"
#include "core/marks.h"
#include "render/view_frame.h"

// A trail is made of straight pieces with square ends, which shows in a large picture. There it is drawn instead as a
// smooth curve with round ends: a chain of short sprites of the shape "capsule".
namespace whorl {

// A smooth curve through the places of a trail, one cubic from each place to the next. `Point` is a glm vector.

/// A cubic Bézier curve.
template <typename Point>
struct Cubic {
  Point from{0}, leaving{0}, arriving{0}, to{0};

  /// The cubic Hermite curve with these derivatives at its ends.
  static Cubic between(Point from, Point start_slope, Point end_slope, Point to) {
    return {from, from + start_slope / 3.0f, to - end_slope / 3.0f, to};
  }
  [[nodiscard]] Point at(float t) const {
    const float s = 1 - t;
    return from * (s * s * s) + leaving * (3 * s * s * t) + arriving * (3 * s * t * t) + to * (t * t * t);
  }
};

template <typename Point>
Point direction_of(Point step) {
  return step / std::max(glm::length(step), 1e-12f);
}

/// True if a path turns so sharply between two steps that it has bounced, and has a corner.
template <typename Point>
bool is_corner(Point step, Point next) {
  return glm::dot(direction_of(step), direction_of(next)) < -0.2f;
}

/// The derivative where a step meets a neighbouring one, which halves the angle between them. Beside a much shorter
/// step it is short too, or the long one would bulge. At a corner, or with no neighbour, it is the step itself.
template <typename Point>
Point slope_beside(Point step, Point neighbour) {
  if (neighbour == Point(0) || is_corner(step, neighbour)) return step;
  return direction_of(direction_of(step) + direction_of(neighbour)) *
         std::min(glm::length(step), 2 * glm::length(neighbour));
}

/// The derivative at a step's other end, if the step is an arc of a circle.
template <typename Point>
Point mirrored_slope(Point slope, Point step) {
  const Point along = direction_of(step);
  return along * (2 * glm::dot(slope, along)) - slope;
}

/// How far the start of a mark may be from its true place. Its motion is a half float, good to a part in a thousand.
inline float slack_of(float motion) { return 2e-3f * motion; }

/// A stroke does not say which trail it belongs to. This finds the stroke of the tick before that ended at its start.
class StrokeLinks {
 public:
  /// For each stroke, the index of the one that it continues among those remembered. Unlit strokes have no links.
  [[nodiscard]] std::vector<std::optional<std::uint32_t>> find(std::span<const Stroke> strokes) const;
  /// Replaces the strokes of the tick before.
  void remember(std::span<const Stroke> strokes);

 private:
  struct End {
    glm::vec2 place{0};
    std::uint32_t stroke = 0;
  };

  /// In order of x.
  std::vector<End> ends_;
};

inline constexpr std::string_view kCapsuleShape = "capsule";

/// A capsule is packed as a "line" is, but its turn is the change of alpha from its start to its end, and these bits of
/// PackedSprite::hue_shade_variant say that it has a colour of its own, and that no other capsule ends at its start.
inline constexpr std::uint32_t kCapsuleHasColour = 1U << 24, kCapsuleIsFirst = 1U << 25;

/// Whether the frame is large enough for the straight pieces to show.
inline bool needs_curves(const ViewFrame& frame) { return frame.pixels_per_stage_unit() >= 2; }

/// Curves the flat trails of one view. The way that a stroke bends follows from the two before it.
class StrokeCurves {
 public:
  /// Replaces `capsules` with the strokes up to the frame's time. `fade` weights a stroke's start and its end. A frame
  /// with a blend of 1 ends the tick, and the next call continues these strokes.
  void curve(const ViewFrame& frame, std::span<const Stroke> strokes, glm::vec2 fade,
             std::vector<PackedSprite>& capsules);

 private:
  struct Head {
    glm::vec2 place{0}, step{0}, slope{0};
    float light = 0;
  };

  StrokeLinks links_;
  std::vector<Head> heads_;
};

/// Calls use(run) for each run of "line" sprites in which each ends where the one before it starts. That is a trail in
/// 3D, from its head back.
void for_line_runs(std::span<const PackedSprite> lines, FunctionRef<void(std::span<const PackedSprite>)> use);

/// Replaces `capsules` with those runs, as they are at the frame's time.
void curve_lines(const ViewFrame& frame, std::span<const PackedSprite> lines, std::vector<PackedSprite>& capsules);

}  // namespace whorl
