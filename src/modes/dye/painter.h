#pragma once

#include "materials/shape_painter.h"
#include "modes/dye/state.h"

namespace whorl::dye {

/// Draws each view's dye, the trails of its sparks, and the obstacles.
struct Painter {
  void paint(DrawList& list);
  void paint_sparks(const Sparks& sparks, const DyeGrid& dye, View& view) const;

  const Params& params;
  const State& state;
  const Staging& staging;
  ShapePainter shapes;
};

}  // namespace whorl::dye
