#include "scene/field_sampling.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "formats/field.h"
#include "platform/stopping.h"

namespace whorl {

glm::ivec3 fitted_grid(const Box& box, int longest_side) {
  const glm::vec3 size = box.size();
  const glm::vec3 samples = size * (static_cast<float>(longest_side) / std::max({size.x, size.y, size.z}));
  glm::ivec3 grid = glm::max(glm::ivec3(glm::round(samples)), 3);
  if (box.dimensions() == 2) grid.z = 1;
  return grid;
}

VectorField sampled_field(Mode& mode, glm::ivec3 grid, bool tiles) {
  const Box box = mode.bounds();
  const bool flat = box.dimensions() == 2;
  if (flat) grid.z = 1;
  check_field_size(grid);
  VectorField field{.size = grid, .min = box.min, .max = box.max};
  for (int axis = 0; axis < 3 && tiles; ++axis) {
    if (grid[axis] > 1) field.max[axis] -= box.size()[axis] / static_cast<float>(grid[axis]);
  }
  if (flat) {
    // No particle of an engine is ever inside a box with no depth, so the slice is one cell deep.
    field.max.z = box.size().x / static_cast<float>(grid.x) / 2;
    field.min.z = -field.max.z;
  }

  field.vectors.resize(field.count());
  std::vector<glm::vec3> points;
  for (int z = 0; z < grid.z; ++z) {
    stop_if_interrupted();
    points.clear();
    for (int y = 0; y < grid.y; ++y) {
      for (int x = 0; x < grid.x; ++x) points.push_back(field.position(x, y, z));
    }
    mode.sample_velocity(0, points, std::span(field.vectors).subspan(field.index(0, 0, z), points.size()));
  }
  return field;
}

VectorField resampled(const VectorField& field, glm::ivec3 grid) {
  VectorField result{.size = grid, .min = field.min, .max = field.max};
  for (int axis = 0; axis < 3; ++axis) {
    // A slice with no depth has nowhere to put a second.
    if (field.min[axis] == field.max[axis]) result.size[axis] = 1;
  }
  const auto place = [&](int axis, int index) {
    const double last = field.size[axis] - 1;
    return result.size[axis] == 1 ? last / 2 : last * index / (result.size[axis] - 1);
  };
  result.vectors.reserve(result.count());
  for (int z = 0; z < result.size.z; ++z) {
    for (int y = 0; y < result.size.y; ++y) {
      for (int x = 0; x < result.size.x; ++x) {
        result.vectors.emplace_back(field.interpolated({place(0, x), place(1, y), place(2, z)}));
      }
    }
  }
  return result;
}

}  // namespace whorl
