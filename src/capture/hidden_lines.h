#pragma once

#include <glm/mat4x4.hpp>
#include <span>

#include "capture/polylines.h"
#include "core/draw_list.h"

namespace whorl {

/// What a view's camera sees of lines in the world, with its meshes in the way.
class HiddenLines {
 public:
  HiddenLines(const View& view, float aspect);

  /// The stretches that show, as shares of the picture from its top left.
  [[nodiscard]] std::vector<Polyline> seen_of(std::span<const glm::vec3> line) const;

 private:
  /// x and y as above, and z the distance ahead of the camera.
  [[nodiscard]] glm::vec3 projected(glm::vec3 point) const;
  void cover(glm::vec3 a, glm::vec3 b, glm::vec3 c);
  [[nodiscard]] bool hidden(glm::vec3 place) const;

  glm::mat4 world_to_clip_;
  /// The distance to the nearest mesh, over a square grid. Empty if there is no mesh.
  std::vector<float> depths_;
};

}  // namespace whorl
