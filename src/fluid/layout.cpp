#include "fluid/layout.h"

#include <atomic>

namespace whorl::fluid {

Layout::Layout(int axes, glm::ivec3 count) : dimensions(axes), cells(count) {
  const int row = static_cast<int>(padded(cells.x + 2 * kMargin));
  stride = {1, row, row * (cells.y + 2 * kMargin)};
}

// A spare vector at each end takes the loads that overshoot the first and last rows.
std::size_t Layout::lead() const { return kMaxLanes + index(all(kMargin)); }

std::size_t Layout::size() const {
  return 3 * kMaxLanes + static_cast<std::size_t>(stride.z) * (cells.z + 2 * all(kMargin).z);
}

std::size_t next_stagger() {
  static std::atomic<std::size_t> made{0};
  return made++ * 11 % 64;
}

}  // namespace whorl::fluid
