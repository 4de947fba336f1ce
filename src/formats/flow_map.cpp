#include "formats/flow_map.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <vector>

#include "formats/png.h"

namespace whorl {

double top_speed(const VectorField& field) {
  double top = 0;
  for (const glm::vec3 vector : field.vectors) top = std::max(top, glm::length(glm::dvec3(vector)));
  return top;
}

Size atlas_layout(int slices) {
  auto rows = static_cast<int>(std::sqrt(slices));
  while (slices % rows != 0) --rows;
  return {slices / rows, rows};
}

std::string flow_map_png(const VectorField& field, double full_speed, const FlowMapStyle& style) {
  const Size layout = atlas_layout(field.size.z);
  const Size size{layout.width * field.size.x, layout.height * field.size.y};
  const double white = (1 << style.bits) - 1;
  std::vector<std::uint16_t> samples;
  samples.reserve(3 * field.count());
  for (int row = 0; row < size.height; ++row) {
    for (int column = 0; column < size.width; ++column) {
      const int slice = row / field.size.y * layout.width + column / field.size.x;
      glm::dvec3 vector = field.at(column % field.size.x, row % field.size.y, slice);
      if (style.flip_green) vector.y = -vector.y;
      for (int axis = 0; axis < 3; ++axis) {
        const double share = full_speed > 0 ? std::clamp(vector[axis] / full_speed, -1.0, 1.0) : 0;
        samples.push_back(static_cast<std::uint16_t>(std::lround(white * (0.5 + 0.5 * share))));
      }
    }
  }
  return encode_data_png(size, samples, style.bits);
}

}  // namespace whorl
