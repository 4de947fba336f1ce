#pragma once

#include <vector>

#include "materials/shape_painter.h"
#include "modes/silk/state.h"

namespace whorl::silk {

/// Draws each view's strands: this tick's strokes on a flat stage, or whole trails in 3D.
struct Painter {
  void paint(DrawList& list);
  void paint_strokes(const Strands& strands, const Flow& flow, const Clearing& clearing, View& view) const;
  void paint_trails(const Strands& strands, const Flow& flow, View& view);

  const Params& params;
  const State& state;
  const Staging& staging;
  std::vector<Trails3d::Style> styles;
  ShapePainter shapes;
};

}  // namespace whorl::silk
