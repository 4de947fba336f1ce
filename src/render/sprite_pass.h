#pragma once

#include <memory>
#include <vector>

#include "render/gl_frame.h"
#include "render/mark_stream.h"

namespace whorl {

/// Draws marks as instanced quads: sprites, lines, capsules, ribbons, strokes and wipes. It draws the overlays' sheet
/// too.
class SpritePass {
 public:
  void draw(const GlFrame& frame, const LayerStyle& style, std::span<const PackedSprite> sprites, Deposit deposit);
  bool draw_strokes(const GlFrame& frame, std::span<const Stroke> strokes, Deposit deposit, glm::vec2 fade);
  bool wipe(const GlFrame& frame);
  void draw_sheet(const GlFrame& frame);

 private:
  struct Upload {
    std::shared_ptr<const Image> image;
    gl::Texture texture;
  };

  const gl::Texture& texture_of(const std::shared_ptr<const Image>& image, GLenum format);

  MarkStream stream_;
  gl::Variants sprites_{"sprite.vert", "sprite.frag"};
  gl::Variants lines_{"line.vert", "line.frag"};
  gl::Variants capsules_{"capsule.vert", "capsule.frag"};
  gl::Variants ribbons_{"ribbon.vert", "ribbon.frag"};
  gl::Variants wipes_{"wipe.vert", "wipe.frag"};
  gl::Variants sheet_{"sheet.vert", "sheet.frag"};
  gl::VertexArray empty_;
  std::vector<Upload> uploads_;
};

}  // namespace whorl
