#include <algorithm>
#include <glm/geometric.hpp>

#include "core/parallel.h"
#include "modes/globe/winter.h"
#include "modes/globe/winter_mesh.h"

namespace whorl::globe {
namespace {

constexpr glm::vec3 kToMoon{-0.80f, 0.52f, 0.30f};

/// How much of a light gets past the scene: the narrowest clearance along the ray, over the distance to it (Quilez,
/// Soft Shadows in Raymarched SDFs).
float unshadowed(const SceneDistance& scene, glm::vec3 from, glm::vec3 direction, float length) {
  float share = 1;
  for (float along = 0.025f; along < length && share > 0;) {
    const float clearance = scene.at(from + direction * along);
    share = std::min(share, 0.5f + 6 * clearance / along);
    along += std::clamp(clearance, 0.015f, 0.1f);
  }
  return glm::smoothstep(0.0f, 1.0f, share);
}

/// How much of the sky a point sees: less where the scene is nearer than it would be above a plane.
float openness(const SceneDistance& scene, glm::vec3 point, glm::vec3 normal) {
  float sum = 0;
  for (const float reach : {0.03f, 0.06f, 0.11f, 0.18f}) {
    sum += std::clamp(scene.at(point + normal * reach) / reach, 0.0f, 1.0f);
  }
  return 0.2f + 0.2f * sum;
}

void light_vertex(const SceneDistance& scene, const std::vector<Lamp>& lamps, Vertex& vertex) {
  const glm::vec3 colour(vertex.paint);
  // Where the ground is cut off by the glass, it glows with the light that falls on top of it.
  const glm::vec2 place(vertex.position.x, vertex.position.z);
  const bool cut = glm::length(vertex.position) > 0.99f;
  const glm::vec3 above = on_ground(cut ? 0.8f * glm::normalize(place) : place);
  const glm::vec3 position = cut ? above : vertex.position;
  const glm::vec3 normal = cut ? glm::normalize(glm::vec3(0, 1, 0) + 0.9f * vertex.normal) : vertex.normal;
  // Details are finer than the distances, and may lie a little inside them.
  const glm::vec3 clear = position + normal * std::clamp(0.008f - scene.at(position), 0.f, 0.03f);
  // Light wraps some way round snow, which scatters it under the surface.
  const auto facing = [&](glm::vec3 direction) { return std::max(0.0f, glm::dot(normal, direction) * 0.85f + 0.15f); };

  const float open = openness(scene, clear, normal);
  const float sky = open * (0.62f + 0.38f * normal.y);
  const float moon = facing(kToMoon) > 0 ? facing(kToMoon) * unshadowed(scene, clear, kToMoon, 1.1f) : 0;
  // The material tints the sky's share more deeply than the moon's.
  const float light = 0.22f * sky + 0.9f * moon;
  vertex.paint = {colour * light * (cut ? std::clamp(1 - 4 * (above.y - vertex.position.y), 0.4f, 1.0f) : 1),
                  0.9f * moon / std::max(light, 1e-4f)};

  for (const Lamp& lamp : lamps) {
    const float distance = glm::distance(lamp.position, position);
    const glm::vec3 direction = (lamp.position - position) / std::max(distance, 1e-4f);
    const glm::vec3 arriving = lamp.light / (distance * distance + 0.002f);
    if (arriving.r < 0.002f) continue;
    const bool worth_a_shadow = arriving.r * facing(direction) > 0.004f;
    const float direct = worth_a_shadow ? facing(direction) * unshadowed(scene, clear, direction, distance - 0.05f) : 0;
    vertex.glow += colour * arriving * (direct + 0.06f * open);
  }
}

}  // namespace

void bake_light(Mesh& mesh, const std::vector<Lamp>& lamps) {
  const SceneDistance& scene = scene_distance();
  parallel_for(mesh.vertices.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) light_vertex(scene, lamps, mesh.vertices[i]);
  });
}

}  // namespace whorl::globe
