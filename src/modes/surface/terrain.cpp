#include "modes/surface/terrain.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "core/portable_math.h"
#include "core/units.h"

namespace whorl::surface {
namespace {

glm::mat3 turn_about(int axis, float degrees) {
  const float sine = portable::sin(degrees * kDegree);
  const float cosine = portable::cos(degrees * kDegree);
  const int a = (axis + 1) % 3;
  const int b = (axis + 2) % 3;
  glm::mat3 turn(1);
  turn[a][a] = turn[b][b] = cosine;
  turn[a][b] = sine;
  turn[b][a] = -sine;
  return turn;
}

/// Takes (x, y, z) to the noise's own axes, which are x, z and y in that order, so that 2D noise covers the plane.
glm::mat3 noise_axes(int dimensions) {
  glm::mat3 axes(0);
  axes[0][0] = 1;
  axes[2][1] = dimensions > 1 ? 1 : 0;
  axes[1][2] = dimensions > 2 ? 1 : 0;
  return axes;
}

}  // namespace

Terrain::Terrain(const Params& params, std::uint32_t seed, const NoiseClock& clock)
    : shape(params.land.shape),
      noise(params.land.noise, {.dimensions = params.land.dimensions}, seed, clock),
      displacement(params.land.displacement),
      flow(params.streams.flow),
      speed(params.streams.speed),
      lift(params.streams.lift) {
  const LandParams& land = params.land;
  const glm::mat3 axes = noise_axes(land.dimensions);
  domain = axes * turn_about(1, land.rotate.y) * turn_about(0, land.rotate.x) * turn_about(2, land.rotate.z);
  for (int axis = 0; axis < 3; ++axis) domain[axis] *= land.scale[axis];
  shift = axes * land.move;
}

glm::vec3 Terrain::foot_under(glm::vec3 point) const {
  if (!round()) return {point.x, 0, point.z};
  const float length = glm::length(point);
  return length > 1e-9f ? point / length : glm::vec3(0, 1, 0);
}

glm::vec3 Terrain::raised(glm::vec3 foot, float height, float above) const {
  return round() ? foot * (std::max(1 + height, kLeastRadius) + above) : glm::vec3(foot.x, height + above, foot.z);
}

std::optional<glm::vec3> Terrain::pick(const Ray& ray) const {
  const float bound = (round() ? 1 : 0.71f) + 1.5f * height_range();
  const float closest = -glm::dot(ray.origin, ray.direction);
  const float start = std::max(closest - bound, 0.0f);
  const float stride = 2 * bound / kBatch;
  const auto along = [&](float steps) { return ray.origin + ray.direction * (start + stride * steps); };

  Batch points, slopes;
  Scalars heights;
  for (std::size_t i = 0; i < kBatch; ++i) points.set(i, along(static_cast<float>(i)));
  sample(points, kBatch, heights.data(), Wanted::kSlope, slopes);
  float last_altitude = -1;
  for (std::size_t i = 0; i < kBatch; ++i) {
    const glm::vec3 point = points.get(i);
    const float altitude = (round() ? glm::length(point) - 1 : point.y) - heights[i];
    if (altitude <= 0 && last_altitude > 0) {
      const glm::vec3 foot = foot_under(along(static_cast<float>(i) + altitude / (last_altitude - altitude)));
      if (holds(foot)) return foot;
    }
    last_altitude = altitude;
  }
  return std::nullopt;
}

void Terrain::meet(std::span<const Ray> rays, std::span<Spot> spots) const {
  for (; rays.size() > kBatch; rays = rays.subspan(kBatch), spots = spots.subspan(kBatch))
    meet(rays.first(kBatch), spots);
  // Each line is met with level ground, whose height then moves towards that of the land there.
  constexpr int kRounds = 5;
  Batch points{}, slopes;
  Scalars levels{}, heights;
  for (int pass = 0; pass < kRounds; ++pass) {
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const Ray& ray = rays[i];
      const float closest = -glm::dot(ray.origin, ray.direction);
      const float chord = (1 + levels[i]) * (1 + levels[i]) - glm::dot(ray.origin, ray.origin) + closest * closest;
      const float distance = round() ? closest - std::sqrt(std::max(chord, 0.0f))
                                     : (levels[i] - ray.origin.y) / std::min(ray.direction.y, -1e-6f);
      const glm::vec3 point = ray.origin + ray.direction * distance;
      const glm::vec3 up = round() ? foot_under(point) : glm::vec3(0, 1, 0);
      const bool met = distance > 0 && (round() ? chord > 0 : holds(point));
      spots[i] = {point, met ? up : glm::vec3(0)};
      points.set(i, glm::clamp(point, -2.0f, 2.0f));
    }
    if (pass == kRounds - 1) return;
    sample(points, rays.size(), heights.data(), Wanted::kSlope, slopes);
    for (std::size_t i = 0; i < rays.size(); ++i) levels[i] += 0.6f * (heights[i] - levels[i]);
  }
}

}  // namespace whorl::surface
