#include "core/camera.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>

namespace whorl {
namespace {

/// The tangent of the view angle that one stage unit spans.
float tangent_per_unit(const Camera& camera) { return 2 * camera.half_view / std::min(camera.stage.x, camera.stage.y); }

glm::vec3 sight_line(const Camera& camera, glm::vec2 stage_point) {
  const glm::vec2 offset = (stage_point - camera.stage / 2.0f) * tangent_per_unit(camera);
  return camera.forward() + camera.right() * offset.x - camera.up() * offset.y;
}

}  // namespace

glm::vec3 Camera::forward() const { return glm::normalize(target - eye); }
glm::vec3 Camera::right() const { return glm::normalize(glm::cross(forward(), {0, 1, 0})); }
glm::vec3 Camera::up() const { return glm::cross(right(), forward()); }

Ray Camera::ray_through(glm::vec2 stage_point) const { return {eye, glm::normalize(sight_line(*this, stage_point))}; }

glm::vec3 Camera::on_focal_plane(glm::vec2 stage_point) const {
  return eye + sight_line(*this, stage_point) * glm::distance(eye, target);
}

glm::vec2 Camera::visible(float aspect) const {
  const auto holding = [aspect](glm::vec2 size) {
    return glm::vec2(std::max(size.x, size.y * aspect), std::max(size.y, size.x / aspect));
  };
  if (fitted) return holding(fitted->size);
  if (crop.whole_stage) return holding(stage);
  const glm::vec2 covered(std::min(stage.x, stage.y * aspect), std::min(stage.y, stage.x / aspect));
  return glm::max(covered, holding(glm::vec2(crop.least * std::min(stage.x, stage.y))));
}

glm::vec2 Camera::middle(float aspect) const {
  if (fitted) return fitted->centre;
  const glm::vec2 slack = glm::max(stage - visible(aspect), 0.0f) / 2.0f;
  return stage / 2.0f + glm::clamp((crop.focus - 0.5f) * stage, -slack, slack);
}

glm::vec2 Camera::stage_point(glm::vec2 in_picture, float aspect) const {
  return middle(aspect) + (in_picture - 0.5f) * visible(aspect);
}

glm::mat4 Camera::world_to_clip(float aspect) const {
  const glm::vec2 half = visible(aspect) / 2.0f, centre = middle(aspect);
  if (!perspective)
    return glm::ortho(centre.x - half.x, centre.x + half.x, centre.y + half.y, centre.y - half.y, -1e6f, 1e6f);
  const float distance = glm::distance(eye, target);
  const float near = distance / 50;
  const glm::vec2 edge = half * tangent_per_unit(*this) * near;
  const glm::vec2 shift = (centre - stage / 2.0f) * tangent_per_unit(*this) * near;
  return glm::frustum(shift.x - edge.x, shift.x + edge.x, -shift.y - edge.y, edge.y - shift.y, near, distance * 20) *
         glm::lookAt(eye, target, {0, 1, 0});
}

Camera Camera::between_ticks(float blend) const {
  Camera camera = *this;
  camera.eye = eye + (previous_eye - eye) * (1 - blend);
  return camera;
}

}  // namespace whorl
