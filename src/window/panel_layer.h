#pragma once

#include <imgui.h>

#include <optional>
#include <vector>

#include "render/gl.h"

namespace whorl {

/// The panels as a picture of their own, in which only those that have changed are drawn again. With no graphics card,
/// drawing them all takes longer than the scene does.
class PanelLayer {
 public:
  /// True if anything looks different.
  bool update(ImDrawData& data);
  /// Draws them over the framebuffer that is bound, which must be of the same size. `solid` is a strip along its right
  /// or its bottom in which they hide all, and that is copied, which is far quicker than blending.
  void draw(std::optional<gl::Rect> solid);

 private:
  /// What one of ImGui's lists draws, and where, in pixels from the bottom left.
  struct Patch {
    std::size_t hash = 0;
    glm::ivec2 low{0}, high{0};
    friend bool operator==(const Patch&, const Patch&) = default;
  };

  static std::vector<Patch> merged(std::vector<Patch> patches);
  [[nodiscard]] Patch patch_of(const ImDrawList& list, glm::vec2 density) const;
  void redraw(ImDrawData& data, const Patch& area);

  std::optional<gl::Target> layer_;
  std::vector<Patch> patches_;
  gl::FullScreenTriangle triangle_;
  gl::Variants program_{"full_screen.vert", "panels.frag"};
};

}  // namespace whorl
