#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>

namespace whorl {

struct Ray {
  glm::vec3 origin;
  glm::vec3 direction;  // Of length 1.
};

/// A rectangle of the stage's plane, in stage units.
struct StageRect {
  glm::vec2 centre{0}, size{0};
};

/// Which part of the stage a picture shows when their aspect ratios differ.
struct Crop {
  /// Show all of the stage, and whatever lies beside it, instead of cropping.
  bool whole_stage = false;
  /// The crop's centre, from 0 to 1 across the stage. The crop is kept inside the stage's edges.
  glm::vec2 focus{0.5f};
  /// Show at least this share of the stage's shorter side, even if the picture then reaches past the stage.
  float least = 0;
};

/// What one view sees. The camera frames the stage, and a picture shows a part of that frame.
struct Camera {
  glm::vec2 stage{1280, 720};
  Crop crop;
  /// Overrides the crop: the picture is the smallest that contains this rectangle.
  std::optional<StageRect> fitted;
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

  /// The size, in stage units, of what a picture with this aspect ratio shows.
  [[nodiscard]] glm::vec2 visible(float aspect) const;
  /// The point of the stage at that picture's centre.
  [[nodiscard]] glm::vec2 middle(float aspect) const;
  /// The point of the stage under a point of that picture, given as 0 to 1 from its top left.
  [[nodiscard]] glm::vec2 stage_point(glm::vec2 in_picture, float aspect) const;
  /// From the world to OpenGL's clip space.
  [[nodiscard]] glm::mat4 world_to_clip(float aspect) const;
  /// The camera `blend` of the way from the last tick to this one.
  [[nodiscard]] Camera between_ticks(float blend) const;
};

}  // namespace whorl
