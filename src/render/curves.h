#pragma once

#include <span>
#include <vector>

#include "core/function_ref.h"
#include "render/stroke_links.h"
#include "render/view_frame.h"

// A trail is made of straight pieces with square ends, which shows in a large picture. There it is drawn instead as a
// smooth curve with round ends: a chain of short sprites of the shape "capsule".
namespace whorl {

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
