#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "formats/svg.h"

namespace whorl {

using Polyline = std::vector<glm::vec2>;

/// The stretches of a line that lie within a box (Liang and Barsky 1984).
std::vector<Polyline> clipped(const Polyline& line, glm::vec2 low, glm::vec2 high);
float length_of(const Polyline& line);

/// A smooth curve through some of a line's points that passes within this distance of the others, as the points and
/// handles of a Drawing::Path. It has a corner only where the line doubles back. The line must have some length.
std::vector<glm::vec2> fitted_curve(const Polyline& line, float tolerance);

/// Orders and turns paths so that a plotter's pen has little way to go while it is lifted: from where it is, it
/// draws next the path that has the nearest end, and detours are then undone. Returns where the pen is afterwards.
glm::vec2 order_for_pen(std::vector<Drawing::Path>& paths, glm::vec2 pen);

}  // namespace whorl
