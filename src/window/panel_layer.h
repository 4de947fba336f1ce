#pragma once

#include <imgui.h>

#include <optional>
#include <vector>

#include "render/copying.h"

namespace whorl {

/// The panels as a picture of their own, in which only those that have changed are drawn again. With no graphics card,
/// drawing them all takes longer than the scene does. Dear ImGui's own back end is not used, since in every frame it
/// makes an object, and waits on the driver with a score of queries.
class PanelLayer {
 public:
  /// Uploads the fonts' texture, and tells the fonts of it.
  void take_fonts(ImFontAtlas& fonts);
  /// True if anything looks different.
  bool update(const ImDrawData& data);
  /// Draws them over the window, which must be of the same size. `solid` is a strip along its right or its bottom in
  /// which they hide all, and that is copied, which is far quicker than blending.
  void draw(std::optional<gl::Rect> solid);

 private:
  /// What one of ImGui's lists draws, and where, in pixels from the bottom left.
  struct Patch {
    std::size_t hash = 0;
    glm::ivec2 low{0}, high{0};

    [[nodiscard]] gl::Rect rect() const { return {low.x, low.y, {high.x - low.x, high.y - low.y}}; }
    friend bool operator==(const Patch&, const Patch&) = default;
  };

  static std::vector<Patch> merged(std::vector<Patch> patches);
  [[nodiscard]] Patch patch_of(const ImDrawList& list, glm::vec2 density) const;
  void draw_list(const ImDrawList& list, glm::vec2 density, gl::Rect area);

  std::optional<gl::Target> layer_;
  std::optional<gl::Texture> fonts_;
  std::vector<Patch> patches_;
  gl::VertexArray layout_;
  gl::Buffer vertices_, indices_;
  gl::Variants program_{"panels"};
  Copier copier_;
};

}  // namespace whorl
