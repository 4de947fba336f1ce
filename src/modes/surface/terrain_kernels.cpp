#include "modes/surface/terrain.h"

#include <glm/matrix.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "modes/surface/terrain_kernels.cpp"
#include <hwy/foreach_target.h>

#include "particles/batch-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {

using surface::Terrain;

HWY_INLINE Floats3 transformed(const glm::mat3& matrix, Floats3 v) {
  return splat3(matrix[0]) * v.x + splat3(matrix[1]) * v.y + splat3(matrix[2]) * v.z;
}

void sample_terrain(const Terrain& terrain, Vectors points, std::size_t count, float* heights, Terrain::Wanted wanted,
                    Vectors out) {
  const bool round = terrain.round();
  const Floats3 vertical = splat3({0, 1, 0});
  Batch ups, domain;
  Batch gradient{};  // The noise leaves the axes that it lacks as they are.
  for (std::size_t i = 0; i < padded(count); i += kLanes) {
    const Floats3 point = load3(points, i);
    const Floats3 foot = round ? normalised(point) : Floats3{point.x, splat(0), point.z};
    store3(round ? foot : vertical, ups, i);
    store3(transformed(terrain.domain, foot) + splat3(terrain.shift), domain, i);
  }

  terrain.noise.sample({domain.x.data(), domain.y.data(), domain.z.data()}, count,
                       {.value = heights, .gradient = Vectors(gradient).axes});

  // By the chain rule, a gradient comes back through the transpose of the domain's matrix.
  const glm::mat3 back = glm::transpose(terrain.domain) * terrain.displacement;
  const float pace = terrain.flow == surface::Flow::kOff ? 0 : terrain.speed;
  for (std::size_t i = 0; i < padded(count); i += kLanes) {
    const Floats height = load(heights + i) * splat(terrain.displacement);
    const Floats radius = round ? greater(height + splat(1), splat(Terrain::kLeastRadius)) : splat(1);
    const Floats3 up = load3(ups, i);
    const Floats3 full = transformed(back, load3(gradient, i));
    Floats3 result = (full - up * dot(full, up)) * (splat(1) / radius);
    if (wanted != Terrain::Wanted::kSlope) {
      result = terrain.flow == surface::Flow::kCurl ? cross(up, result) * splat(pace) : result * splat(-pace);
    }
    if (wanted == Terrain::Wanted::kFootVelocity && round)
      result = result * (splat(1) / (radius + splat(terrain.lift)));
    store(height, heights + i);
    store3(result, out, i);
  }
}

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl {

HWY_EXPORT(sample_terrain);

void surface::Terrain::sample(Vectors points, std::size_t count, float* heights, Wanted wanted, Vectors out) const {
  HWY_DYNAMIC_DISPATCH(sample_terrain)(*this, points, count, heights, wanted, out);
}

}  // namespace whorl
#endif
