#pragma once

#include <vector>

#include "core/draw_list.h"
#include "modes/silk/params.h"
#include "modes/silk/strands.h"

namespace whorl::silk {

/// How strands look. None of it changes where they go.
class Cloth {
 public:
  /// Adds this tick's strokes to a flat view, or the strands' tails to a 3D one whose camera is set.
  void describe(const Strands& strands, const Surroundings& around, const ClothParams& params, float trail_seconds,
                View& view);

 private:
  std::vector<History::Style> styles_;
};

}  // namespace whorl::silk
