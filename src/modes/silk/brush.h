#pragma once

#include "flows/flow.h"
#include "materials/burst.h"
#include "modes/silk/params.h"
#include "shapes/standing_shapes.h"

namespace whorl::silk {

/// The bright strands that stream from the pointers in one view. They are extra to the view's own, which stay evenly
/// spread.
class Brush {
 public:
  void retune(const Params& params);
  /// Strands take the colours of the sources that have their own.
  void step(const World& world, const Flow& flow, std::span<const ShapeSource> sources, const Camera& camera,
            std::uint32_t seed, const Tick& now);

  /// Adds strokes to a flat view, whose stroke width is set.
  void paint_strokes(float light, View& view) const;
  void paint_trails(float light, const World& world, View& view) const;

 private:
  Burst::Plan plan_;
  /// One for each pointer. All but the first get their memory when that pointer is first down.
  std::array<Burst, kMostPointers> bursts_;
};

}  // namespace whorl::silk
