#pragma once

#include "formats/svg.h"

namespace whorl {

/// Orders and turns paths so that a plotter's pen has little way to go while it is lifted: from where it is, it
/// draws next the path that has the nearest end, and detours are then undone. Returns where the pen is afterwards.
glm::vec2 order_for_pen(std::vector<Drawing::Path>& paths, glm::vec2 pen);

}  // namespace whorl
