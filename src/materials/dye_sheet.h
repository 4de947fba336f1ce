#pragma once

#include "core/draw_list.h"
#include "materials/dye_grid.h"

namespace whorl {

struct DyeLook {
  /// Multiplies the density.
  float strength = 1;
  /// From 0 for dye that only gives light, to 1 for dye that hides what is behind it. Ink always hides.
  float cover = 0;
  float relief = 1;
  float gloss = 0.5f;
  /// In degrees, anticlockwise from the right.
  float light_direction = 130;
};

/// Adds the keys `picture.strength`, `.cover`, `.relief`, `.gloss` and `.light`, with `prefix` in place of "picture.".
void declare_dye_look(ParamTable& table, DyeLook& look, const std::string& prefix = "picture.");

/// Fills the view's sheet with the dye, lit from its own slope. `velocity` is that of the flow which carries it.
void paint_dye(const DyeGrid& dye, BatchField velocity, const DyeLook& look, View& view);

}  // namespace whorl
