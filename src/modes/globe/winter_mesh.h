#pragma once

#include <memory>
#include <vector>

#include "core/solids.h"

namespace whorl::globe {

struct Lamp {
  glm::vec3 position;
  /// Linear, at a distance of 1.
  glm::vec3 light;
};

struct WinterScene {
  /// With its light worked in, for the material "moonlit".
  std::shared_ptr<const Mesh> mesh;
  /// Where the fairy lights hang. They twinkle, so they are drawn as sprites.
  std::vector<glm::vec3> fairy_lights;
  glm::vec3 star{0};
  glm::vec3 lantern{0};
};

/// Modelled and lit on first use.
const WinterScene& winter_scene();

/// Turns each vertex's paint into what it shows under white moonlight, and adds the lamps' light to its glow. Shadows
/// come from marching through scene_distance().
void bake_light(Mesh& mesh, const std::vector<Lamp>& lamps);

}  // namespace whorl::globe
