#pragma once

#include "render/backend.h"
#include "render/gl_passes.h"
#include "render/readback.h"

namespace whorl {

/// Every pass in OpenGL. Marks are instanced quads.
class GlBackend final : public Backend {
 public:
  /// A deep picture has 16 bits a channel.
  explicit GlBackend(bool deep = false) : deep_(deep) {}

  void clear(Buffer buffer, Size size) override { ensure(buffer, size).clear(); }
  [[nodiscard]] Size size_of(Buffer buffer) const override { return target(buffer).size(); }
  void stretch(Buffer buffer, Size size, std::span<const Move> moves) override;
  void add_up(const std::array<FadedTrails, 2>& trails, Buffer sum, const Recolouring* recolouring) override;

  bool draw_strokes(const ViewFrame& frame, std::span<const Stroke> strokes, Deposit deposit, glm::vec2 fade) override {
    return sprites_.draw_strokes(prepared(frame), strokes, deposit, fade);
  }
  bool wipe(const ViewFrame& frame) override { return sprites_.wipe(prepared(frame)); }
  void draw_dye(const ViewFrame& frame) override { dye_.draw(prepared(frame)); }
  void draw_meshes(const ViewFrame& frame, MeshEdges edges) override { solids_.draw_behind(prepared(frame), edges); }
  void draw_sprites(const ViewFrame& frame, const LayerStyle& style, std::span<const PackedSprite> sprites,
                    Deposit deposit) override {
    sprites_.draw(prepared(frame), style, sprites, deposit);
  }
  void draw_cloud(const ViewFrame& frame, const Layer& layer) override { clouds_.draw(prepared(frame), layer); }
  void draw_glass(const ViewFrame& frame) override { solids_.draw_in_front(prepared(frame)); }
  void draw_sheet(const ViewFrame& frame) override { sprites_.draw_sheet(prepared(frame)); }

  void finish(const Foreground& foreground, const Look& look, const Frame& frame, Size size) override;
  void draw_card(const Image& card, glm::ivec2 corner, float opacity) override;

  void read(Image& image) override;
  void start_reading() override { readback_.start(picture_.value().framebuffer(), picture_->size(), deep_); }
  void finish_reading(Image& image) override { readback_.finish(image); }
  void present(gl::Rect place) override;

  /// The buffer's target, which is made anew unless it has this size.
  const gl::Target& ensure(Buffer buffer, Size size);
  [[nodiscard]] const gl::Target& target(Buffer buffer) const {
    return targets_[static_cast<std::size_t>(buffer)].value();
  }

 private:
  GlFrame prepared(const ViewFrame& frame);
  [[nodiscard]] const gl::Texture* texture_of(std::optional<Buffer> buffer) const {
    return buffer ? &target(*buffer).colour() : nullptr;
  }

  bool deep_;
  std::array<std::optional<gl::Target>, kBuffers> targets_;
  std::optional<gl::Target> picture_;
  std::optional<gl::Texture> palette_;
  Gradient palette_gradient_;
  DyePass dye_;
  SpritePass sprites_;
  CloudPass clouds_;
  SolidPass solids_;
  FinishPass finish_;
  Readback readback_;
  gl::FullScreenTriangle triangle_;
  gl::Variants sum_{"full_screen.vert", "trails_sum.frag"}, card_{"full_screen.vert", "card.frag"};
};

}  // namespace whorl
