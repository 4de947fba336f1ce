#pragma once

#include <deque>

#include "render/gl_backend.h"
#include "render/native/twins.h"

namespace whorl::native {

/// Keeps its buffers in memory, and draws into them with the shaders' twins. What has no twin is drawn by OpenGL on an
/// empty target, read back, and laid over the buffer, which comes to the same.
class NativeBackend final : public Backend {
 public:
  void clear(Buffer buffer, Size size) override { canvas(buffer).clear(size); }
  [[nodiscard]] Size size_of(Buffer buffer) const override {
    return canvases_[static_cast<std::size_t>(buffer)].size();
  }
  void stretch(Buffer buffer, Size size, std::span<const Move> moves) override;
  void add_up(const std::array<FadedTrails, 2>& trails, Buffer sum, const Recolouring* recolouring) override;

  bool draw_strokes(const ViewFrame& frame, std::span<const Stroke> strokes, Deposit deposit, glm::vec2 fade) override {
    return native::draw_strokes(frame, strokes, fade, brush(frame, deposit));
  }
  bool wipe(const ViewFrame& frame) override { return native::wipe(frame, canvas(frame.buffer)); }
  void draw_dye(const ViewFrame& frame) override { gl_for(frame, PixelBox::of(frame.viewport)).draw_dye(frame); }
  void draw_meshes(const ViewFrame& frame, MeshEdges edges) override;
  void draw_sprites(const ViewFrame& frame, const LayerStyle& style, std::span<const PackedSprite> sprites,
                    Deposit deposit) override;
  void draw_cloud(const ViewFrame& frame, const Layer& layer) override {
    clouds_.draw(frame, layer, canvas(frame.buffer));
  }
  void draw_glass(const ViewFrame& frame) override { native::draw_glass(frame, brush(frame, {.tests_depth = true})); }
  void draw_sheet(const ViewFrame& frame) override { gl_for(frame, PixelBox::of(frame.viewport)).draw_sheet(frame); }

  void finish(const Foreground& foreground, const Look& look, const Frame& frame, Size size) override;
  void draw_card(const Image& card, glm::ivec2 corner, float opacity) override;

  void read(Image& image) override { image = picture_; }
  void start_reading() override { reading_.push_back(picture_); }
  void finish_reading(Image& image) override;
  void present(gl::Rect place) override;

 private:
  /// An area that OpenGL has drawn, and that is not yet read back.
  struct PendingArea {
    Buffer buffer;
    PixelBox box;
  };

  /// The buffer's canvas, with anything that OpenGL has drawn for it read back first.
  Canvas& canvas(Buffer buffer);
  Brush brush(const ViewFrame& frame, Deposit deposit) {
    return {canvas(frame.buffer), deposit, frame.look.exposure, depths_.data()};
  }
  /// The OpenGL back end, ready to draw within the box.
  GlBackend& gl_for(const ViewFrame& frame, const PixelBox& box);
  void read_back_pending();
  void read_halves(Buffer buffer, const PixelBox& box, Halves& halves) const;

  std::array<Canvas, kBuffers> canvases_;
  /// The meshes as OpenGL last drew them. The depths are those of the frame's meshes, whoever drew them.
  Halves meshes_;
  Column<float> depths_;
  bool gl_has_depths_ = false;
  Clouds clouds_;
  Finisher finisher_;
  Image picture_;
  std::deque<Image> reading_;

  GlBackend gl_;
  std::optional<PendingArea> pending_;
  Halves halves_;

  /// The picture as the window's own pixels are laid out, so that showing it is a plain copy.
  Image shrunk_, for_window_;
  std::optional<gl::Target> shown_;
  bool shown_is_current_ = false;
};

}  // namespace whorl::native
