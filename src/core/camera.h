#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace whorl {

struct Ray {
  glm::vec3 origin;
  glm::vec3 direction;  // Of length 1.
};

/// What one view sees. The camera frames the stage; a picture of another shape shows the middle of that frame.
struct Camera {
  glm::vec2 stage{1280, 720};
  /// Such a picture shows all of the frame instead, and what lies beside it.
  bool whole_stage = false;
  /// False for a flat view: stage units, with the origin at the top left and y down.
  bool perspective = false;
  glm::vec3 eye{0, 0, 4};
  /// Where the eye was a tick ago, for frames between ticks.
  glm::vec3 previous_eye{0, 0, 4};
  glm::vec3 target{0, 0, 0};
  /// The tangent of half the angle that the stage's shorter side spans.
  float half_view = 0.3f;

  [[nodiscard]] glm::vec3 forward() const;
  [[nodiscard]] glm::vec3 right() const;
  [[nodiscard]] glm::vec3 up() const;

  /// The line of sight through a point of the stage. For perspective cameras.
  [[nodiscard]] Ray ray_through(glm::vec2 stage_point) const;
  /// Where that line meets the plane through the target that faces the camera.
  [[nodiscard]] glm::vec3 on_focal_plane(glm::vec2 stage_point) const;

  /// The part of the stage, in stage units, that covers a picture of this width over height.
  [[nodiscard]] glm::vec2 visible(float aspect) const;
  /// The point of the stage under a point of that picture, given as 0 to 1 from its top left.
  [[nodiscard]] glm::vec2 stage_point(glm::vec2 in_picture, float aspect) const;
  /// From the world to OpenGL's clip space.
  [[nodiscard]] glm::mat4 world_to_clip(float aspect) const;
  /// The camera `blend` of the way from the last tick to this one.
  [[nodiscard]] Camera between_ticks(float blend) const;
};

}  // namespace whorl
