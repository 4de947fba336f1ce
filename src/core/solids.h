#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace whorl {

struct Vertex {
  glm::vec3 position{0};
  glm::vec3 normal{0, 1, 0};
  /// For the material to use as it likes: most take it as a linear colour.
  glm::vec4 paint{0};
  /// Linear light that it gives off, or catches from lamps nearby.
  glm::vec3 glow{0};
};

/// Triangles whose fronts wind anticlockwise. Their backs are not drawn.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

struct Material {
  /// The name of a shader in shaders/solids/ without its ".glsl".
  std::string_view name = "moonlit";
  /// Laid over what has been drawn so far, and hides nothing that is drawn later.
  bool translucent = false;
  /// For the shader to use as it likes.
  glm::vec4 constants{0};
  friend bool operator==(const Material&, const Material&) = default;
};

/// The rotation and translation from an object's local space to the world, at this tick and the last.
struct Placement {
  glm::mat4 now{1};
  glm::mat4 before{1};

  [[nodiscard]] glm::mat4 between_ticks(float blend) const { return now + (before - now) * (1 - blend); }
};

struct Solid {
  /// It must not change while anyone else holds it: it is uploaded again only when the pointer differs.
  std::shared_ptr<const Mesh> mesh;
  Material material;
  Placement placement;
};

/// A hollow ball about its own origin, drawn over the sprites. It reflects the room and bends what is seen through it.
struct Glass {
  float inner_radius = 1;
  float outer_radius = 1.04f;
  /// The height, in its own space, below which a base hides it.
  float foot = -1;
  Placement placement;
};

/// The meshes and glass of a view. Meshes are drawn in their order, before the sprites.
struct Solids {
  std::vector<Solid> meshes;
  std::optional<Glass> glass;

  [[nodiscard]] bool empty() const { return meshes.empty() && !glass; }

  void clear() {
    meshes.clear();
    glass.reset();
  }
};

/// Joins (columns + 1) × (rows + 1) vertices, stored row by row from `first` on. From the front, rows go upwards.
inline void add_grid_triangles(Mesh& mesh, std::uint32_t first, int columns, int rows) {
  const auto stride = static_cast<std::uint32_t>(columns + 1);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::uint32_t low = first + row * stride + column;
      const std::uint32_t high = low + stride;
      mesh.indices.insert(mesh.indices.end(), {low, low + 1, high + 1, low, high + 1, high});
    }
  }
}

}  // namespace whorl
