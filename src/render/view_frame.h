#pragma once

#include "core/draw_list.h"
#include "render/gl.h"

namespace whorl {

/// One view of one frame, as a pass needs it.
struct ViewFrame {
  const View& view;
  const Look& look;
  /// Already moved to this frame's time.
  Camera camera;
  glm::mat4 world_to_clip;
  const gl::Target& target;
  gl::Rect viewport;
  /// How far from the previous tick to this one.
  float blend;
  /// A row of linear colours; shaders/palette.glsl reads it.
  const gl::Texture& palette;
  std::size_t most_marks;
  bool smooth_motion;

  [[nodiscard]] bool ink() const { return whorl::palette(look.palette).ink; }

  /// Binds the target, and sets the uniforms of shaders/view.glsl and shaders/palette.glsl. It takes texture unit 0.
  void prepare(const gl::Program& program) const {
    target.bind(viewport);
    const glm::vec2 pixels(viewport.size.width, viewport.size.height);
    const glm::vec3 to_clip_y(world_to_clip[0][1], world_to_clip[1][1], world_to_clip[2][1]);
    program.set("u_world_to_clip", world_to_clip)
        .set("u_viewport", pixels)
        .set("u_pixels_per_unit", glm::length(to_clip_y) * pixels.y / 2)
        .set("u_blend", blend)
        .set("u_palette", palette, 0);
  }
};

/// Views stand side by side, each with an equal share of the picture.
inline gl::Rect viewport_of(std::size_t view, std::size_t views, Size picture) {
  const auto edge = [&](std::size_t index) { return static_cast<int>(picture.width * index / views); };
  return {edge(view), 0, {edge(view + 1) - edge(view), picture.height}};
}

}  // namespace whorl
