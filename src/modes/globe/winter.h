#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <vector>

#include "core/column.h"
#include "core/solids.h"

// Where everything in the winter scene stands. The meshes and the distances both come from here, so that flakes settle
// on what is drawn. Places on the ground are (x, z).
namespace whorl::globe {

float ground_height(glm::vec2 place);
inline glm::vec3 on_ground(glm::vec2 place) { return {place.x, ground_height(place), place.y}; }

/// One cone of boughs. Heights are above the tree's foot.
struct Tier {
  float bottom, top, radius;
};

struct Fir {
  glm::vec2 place;
  float height;
  float radius;
  int tiers;

  [[nodiscard]] Tier tier(int index) const;
};

/// The fairy lights hang on the first one.
inline constexpr std::array<Fir, 7> kFirs{{{{-0.37f, -0.06f}, 0.98f, 0.27f, 8},
                                           {{0.07f, -0.50f}, 0.84f, 0.22f, 7},
                                           {{0.50f, -0.31f}, 0.70f, 0.20f, 6},
                                           {{-0.36f, -0.55f}, 0.58f, 0.17f, 5},
                                           {{0.66f, 0.07f}, 0.44f, 0.14f, 5},
                                           {{-0.64f, 0.22f}, 0.37f, 0.125f, 4},
                                           {{-0.47f, 0.47f}, 0.24f, 0.09f, 4}}};

/// In its own space the cabin stands on the origin, with its ridge along z and its door towards +z.
struct Cabin {
  glm::vec2 place{0.19f, -0.02f};
  /// The sine and cosine of its turn about the vertical.
  glm::vec2 turn{-0.5f, 0.8660254f};
  glm::vec2 half_size{0.18f, 0.18f};
  float wall = 0.215f;
  /// Of the roof: its rise over its run, how far it reaches past the walls, and how deep its snow is.
  float slope = 0.9f;
  float eaves = 0.055f;
  float snow = 0.05f;
  glm::vec3 chimney{0.085f, 0.37f, -0.05f};
  glm::vec3 chimney_half_size{0.028f, 0.085f, 0.028f};

  [[nodiscard]] constexpr float ridge() const { return wall + slope * half_size.x; }
  [[nodiscard]] glm::vec3 to_world(glm::vec3 own) const;
};
inline constexpr Cabin kCabin;

/// A ball of a snowman: its centre's height above the ground, and its radius.
inline constexpr std::array<glm::vec2, 3> kSnowballs{{{0.04f, 0.06f}, {0.118f, 0.044f}, {0.178f, 0.032f}}};
inline constexpr glm::vec2 kSnowmanPlace{0.40f, 0.50f};
inline constexpr glm::vec2 kLampPlace{-0.12f, 0.50f};

/// The signed distance to the scene, negative inside it, on a lattice over the cube from -1 to 1.
class SceneDistance {
 public:
  static constexpr int kPoints = 81;
  static constexpr float kPerUnit = (kPoints - 1) / 2.0f;
  /// Greater distances are given as this.
  static constexpr float kFar = 0.4f;

  SceneDistance();
  /// Trilinear. Points outside the cube are moved onto it.
  [[nodiscard]] float at(glm::vec3 point) const;
  /// x runs fastest, then y.
  [[nodiscard]] const float* values() const { return values_.data(); }

 private:
  Column<float> values_;
};

/// Worked out on first use.
const SceneDistance& scene_distance();

struct WinterScene {
  /// With its lighting baked in, for the material "moonlit".
  std::shared_ptr<const Mesh> mesh;
  /// Where the fairy lights hang. They twinkle, so they are drawn as sprites.
  std::vector<glm::vec3> fairy_lights;
  glm::vec3 star{0};
  glm::vec3 lantern{0};
};

/// Modelled and lit on first use.
const WinterScene& winter_scene();

}  // namespace whorl::globe
