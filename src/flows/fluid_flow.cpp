#include "flows/fluid_flow.h"

#include <algorithm>
#include <cmath>

namespace whorl {

void FluidFlow::shape(const FluidDomain& domain, int resolution, const Obstacles& obstacles) {
  fluid.shape(domain, resolution, [&](glm::vec3 point) {
    Wall wall{.sticky = obstacles.count > 0};
    for (const Shape& obstacle : obstacles.items()) wall.distance = std::min(wall.distance, obstacle.distance(point));
    return wall;
  });
  const glm::ivec3 cells = fluid.cells();
  const glm::vec3 corner = fluid.velocity_grid().origin;
  scales_.reach = {corner, corner + glm::vec3(cells.x, cells.y, 0) * fluid.cell_size()};
  scales_.probe_step = fluid.cell_size() / 16;
  psi_.resize(static_cast<std::size_t>(cells.x + 1) * (cells.y + 1));
}

void FluidFlow::update_statistics() {
  scales_.speed = static_cast<float>(std::sqrt(2 * fluid.kinetic_energy()));
  fluid.find_stream_function(psi_);
  double sum = 0, squares = 0;
  for (const double value : psi_) {
    sum += value;
    squares += value * value;
  }
  const auto corners = static_cast<double>(psi_.size());
  const double mean = sum / corners;
  mean_psi_ = static_cast<float>(mean);
  per_spread_ = static_cast<float>(1 / std::sqrt(std::max(squares / corners - mean * mean, 1e-6)));
}

void FluidFlow::stream_function(ConstVectors points, std::size_t count, float* psi) const {
  const glm::ivec2 cells(fluid.cells());
  for (std::size_t i = 0; i < count; ++i) {
    const glm::vec2 offset = glm::vec2(points[0][i], points[1][i]) - glm::vec2(scales_.reach.min);
    const glm::vec2 place = glm::clamp(offset / fluid.cell_size(), glm::vec2(0), glm::vec2(cells));
    const glm::ivec2 cell = glm::min(glm::ivec2(place), cells - 1);
    const glm::vec2 share = place - glm::vec2(cell);
    const auto along_row = [&](int row) {
      const float* corner = &psi_[row * (cells.x + 1) + cell.x];
      return glm::mix(corner[0], corner[1], share.x);
    };
    psi[i] = (glm::mix(along_row(cell.y), along_row(cell.y + 1), share.y) - mean_psi_) * per_spread_;
  }
}

}  // namespace whorl
