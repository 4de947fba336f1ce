#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "render/backend.h"
#include "render/gl.h"
#include "render/view_frame.h"

// The passes of GlBackend. Each owns its shaders and its OpenGL objects.
namespace whorl {

/// A view's frame, with the OpenGL objects that it is drawn with.
struct GlFrame : ViewFrame {
  const gl::Target& target;
  const gl::Texture& palette;

  /// Binds the target, and sets the uniforms of shaders/view.glsl and shaders/palette.glsl. It takes texture unit 0.
  void prepare(const gl::Program& program) const {
    target.bind(viewport);
    program.set("u_world_to_clip", world_to_clip)
        .set("u_viewport", pixels())
        .set("u_pixels_per_unit", pixels_per_unit())
        .set("u_blend", blend)
        .set("u_palette", palette, 0);
  }
};

/// Streams packed marks to the driver and draws a quad for each; shaders/marks.glsl fetches them.
///
/// An instance is a batch of quads. One quad an instance leaves most lanes of a vertex processor idle, on graphics
/// cards and in software alike.
class MarkStream {
 public:
  MarkStream();

  /// The program must be in use. It takes texture unit 1. False if a DrawLimit left some marks out.
  template <typename Mark>
  bool draw(const gl::Program& program, std::span<const Mark> marks) {
    return draw(program, std::as_bytes(marks), sizeof(Mark));
  }

 private:
  bool draw(const gl::Program& program, std::span<const std::byte> bytes, std::size_t mark_size);

  gl::VertexArray quads_;
  gl::Buffer corners_, marks_;
  gl::TextureName texture_;
};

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

/// Draws a "cloud" layer in two steps. Its sprites are gathered into a picture of how much they hide and of how near
/// the viewer their surface is, and that is then lit as one body.
class CloudPass {
 public:
  void draw(const GlFrame& frame, const Layer& layer);

 private:
  MarkStream stream_;
  gl::Variants gather_{"cloud.vert", "cloud.frag"};
  gl::Variants light_{"full_screen.vert", "cloud_light.frag"};
  gl::FullScreenTriangle triangle_;
  std::optional<gl::Target> gathered_;
  std::shared_ptr<const Image> image_;
  std::optional<gl::Texture> texture_;
};

/// Draws a view's dye, first in its target.
class DyePass {
 public:
  void draw(const GlFrame& frame);

 private:
  gl::Variants programs_{"sheet.vert", "dye.frag"};
  gl::VertexArray empty_;
};

/// Draws a view's meshes and glass into its target: linear, premultiplied RGBA16F with depth, cleared before the frame.
class SolidPass {
 public:
  /// Before the view's sprites, which are tested against the depth that this leaves.
  void draw_behind(const GlFrame& frame, MeshEdges edges);
  /// After them.
  void draw_in_front(const GlFrame& frame);

 private:
  struct Upload {
    std::shared_ptr<const Mesh> mesh;
    gl::Buffer vertices, indices;
    gl::VertexArray layout;
  };

  /// Colour and depth with several samples a pixel, which smooth the meshes' edges.
  struct Samples {
    explicit Samples(Size tile);
    Size size;
    gl::TextureName colour, depth;
    gl::Framebuffer framebuffer;
  };

  const Upload& upload(const std::shared_ptr<const Mesh>& mesh);
  void draw_meshes(const GlFrame& frame, GLuint framebuffer, gl::Rect viewport);
  void take_still(const GlFrame& frame);

  std::vector<Upload> uploads_;
  /// The meshes as last drawn. While nothing moves, a frame only copies this.
  std::optional<gl::Target> still_;
  std::optional<Samples> samples_;
  std::optional<gl::Target> behind_glass_;
  gl::Variants materials_{"solids/mesh.vert", "solids/mesh.frag"};
  gl::Variants glass_{"solids/glass.vert", "solids/glass.frag"};
  gl::VertexArray empty_;
};

/// Bloom, the tone curve, sRGB, dither and the background.
class FinishPass {
 public:
  /// A Foreground's buffers, of which the missing ones are null.
  struct Textures {
    const gl::Texture *trails = nullptr, *more_trails = nullptr, *soft = nullptr, *sharp = nullptr;
  };

  /// The picture gets premultiplied sRGB.
  void draw(const Foreground& foreground, const Textures& textures, const Look& look, const Frame& frame,
            const gl::Target& picture, bool deep);

 private:
  const gl::Texture& bloom(const Foreground& foreground, const Textures& textures, const Look& look,
                           const BloomPlan& plan);

  gl::FullScreenTriangle triangle_;
  gl::Variants gather_{"full_screen.vert", "bloom_gather.frag"};
  gl::Variants blur_{"full_screen.vert", "bloom_blur.frag"};
  gl::Variants finish_{"full_screen.vert", "finish.frag"};
  std::array<std::optional<gl::Target>, BloomPlan::kLevels> levels_;
};

}  // namespace whorl
