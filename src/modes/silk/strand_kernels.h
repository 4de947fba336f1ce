#pragma once

#include <cstddef>
#include <cstdint>

#include "modes/silk/strands.h"

namespace whorl::silk {

/// Ages a batch by a tick. Lists the slots whose life has ended or that stand outside `reach` or in an obstacle, in
/// order, and returns their number.
std::size_t age_and_find_lost(StrandColumns& columns, std::size_t first, std::size_t count, const Box& reach,
                              std::span<const Obstacle> obstacles, std::uint32_t* lost);

/// motion = seconds · velocity, and position += motion.
void move(const float* velocity, float seconds, std::size_t count, float* motion, float* position);

}  // namespace whorl::silk
