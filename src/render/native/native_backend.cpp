#include "render/native/native_backend.h"

#include <cmath>

#include "render/native/shrink.h"

namespace whorl::native {
namespace {

/// From the framebuffer that is bound, into rows of this many pixels.
void read_pixels(const PixelBox& box, GLenum format, GLenum type, std::size_t row_length, void* to) {
  glPixelStorei(GL_PACK_ROW_LENGTH, static_cast<GLint>(row_length));
  glReadPixels(box.low.x, box.low.y, box.high.x - box.low.x, box.high.y - box.low.y, format, type, to);
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

}  // namespace

Canvas& NativeBackend::canvas(Buffer buffer) {
  read_back_pending();
  return canvases_[static_cast<std::size_t>(buffer)];
}

GlBackend& NativeBackend::gl_for(const ViewFrame& frame, const PixelBox& box) {
  if (pending_ && pending_->buffer != frame.buffer) read_back_pending();
  if (!pending_) {
    // The depths stay, for sprites to be tested against.
    gl_.ensure(frame.buffer, size_of(frame.buffer)).bind();
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    pending_ = {frame.buffer};
  }
  pending_->box.include(box);
  return gl_;
}

void NativeBackend::read_back_pending() {
  if (!pending_) return;
  const auto [buffer, box] = *pending_;
  pending_.reset();
  if (box.empty()) return;
  read_halves(buffer, box, halves_);
  lay(halves_, canvas(buffer));
}

void NativeBackend::read_halves(Buffer buffer, const PixelBox& box, Halves& halves) const {
  halves.resize(box);
  gl_.target(buffer).bind();
  read_pixels(halves.box, GL_RGBA, GL_HALF_FLOAT, halves.row_length(), halves.rgba.data());
}

void NativeBackend::draw_meshes(const ViewFrame& frame, MeshEdges edges) {
  Canvas& drawn = canvas(frame.buffer);
  const std::ptrdiff_t stride = drawn.stride();
  const PixelBox box = PixelBox::of(frame.viewport);
  if (edges == MeshEdges::kRough && has_twins(frame.view.solids)) {
    depths_.assign(stride * box.high.y, 1);
    gl_has_depths_ = false;
    return native::draw_meshes(frame, drawn, depths_.data());
  }
  if (edges != MeshEdges::kAsBefore) {
    gl_.clear(frame.buffer, drawn.size());
    gl_.draw_meshes(frame, edges);
    read_halves(frame.buffer, box, meshes_);
    depths_.resize(stride * box.high.y);
    read_pixels(box, GL_DEPTH_COMPONENT, GL_FLOAT, stride, &depths_[box.low.y * stride + box.low.x]);
    gl_has_depths_ = true;
  }
  lay(meshes_, drawn);
}

void NativeBackend::draw_sprites(const ViewFrame& frame, const LayerStyle& style, std::span<const PackedSprite> sprites,
                                 Deposit deposit) {
  if (style.shape == "line") return draw_lines(frame, style, sprites, brush(frame, deposit));
  if (style.shape == kCapsuleShape) return draw_capsules(frame, style, sprites, brush(frame, deposit));
  if (style.shape == "ribbon") return draw_ribbons(frame, style, sprites, brush(frame, deposit));
  if (has_twin(style.shape)) return native::draw_sprites(frame, style, sprites, brush(frame, deposit));
  const std::ptrdiff_t stride = canvases_[static_cast<std::size_t>(frame.buffer)].stride();
  GlBackend& gl = gl_for(frame, box_of(frame, sprites));
  if (deposit.tests_depth && !std::exchange(gl_has_depths_, true)) {
    gl.target(frame.buffer).depth().fill_depths(depths_.data(), static_cast<int>(stride));
  }
  gl.draw_sprites(frame, style, sprites, deposit);
}

void NativeBackend::stretch(Buffer buffer, Size size, std::span<const Move> moves) {
  Canvas stretched, widened;
  stretched.clear(size);
  const Size old = size_of(buffer);
  for (const auto& [from, to] : moves) {
    if (std::min({from.size.width, from.size.height, to.size.width, to.size.height}) < 1) continue;
    filter_across(canvas(buffer),
                  Taps({from.x, from.size.width, old.width}, {to.x, to.size.width, size.width}, kAtTheMiddle),
                  Canvas::kChannels, widened);
    add_down(widened, Taps({from.y, from.size.height, old.height}, {to.y, to.size.height, size.height}, kAtTheMiddle),
             1, stretched);
  }
  canvas(buffer) = std::move(stretched);
}

void NativeBackend::add_up(const std::array<FadedTrails, 2>& trails, Buffer sum, const Recolouring* recolouring) {
  clear(sum, size_of(trails[0].buffer.value()));
  for (const auto& [buffer, weight] : trails) {
    if (buffer) add(canvas(*buffer), weight, canvas(sum));
  }
  if (recolouring) recolour(*recolouring, canvas(sum));
}

void NativeBackend::finish(const Foreground& foreground, const Look& look, const Frame& frame, Size size) {
  const auto& [first, second] = foreground.trails;
  const Layers layers{
      first.buffer ? &canvas(*first.buffer) : nullptr, second.buffer ? &canvas(*second.buffer) : nullptr,
      foreground.soft ? &canvas(Buffer::kSoft) : nullptr, foreground.sharp ? &canvas(Buffer::kSharp) : nullptr};
  picture_.resize(size);
  shown_is_current_ = false;
  finisher_.draw(foreground, layers, look, frame, picture_);
}

void NativeBackend::draw_card(const Image& card, glm::ivec2 corner, float opacity) {
  const glm::ivec2 top_left(corner.x, picture_.size.height - corner.y - card.size.height);
  for (int y = std::max(-top_left.y, 0); y < std::min(card.size.height, picture_.size.height - top_left.y); ++y) {
    for (int x = std::max(-top_left.x, 0); x < std::min(card.size.width, picture_.size.width - top_left.x); ++x) {
      const std::uint8_t* top = card.pixel(x, y);
      std::uint8_t* below = picture_.pixel(top_left.x + x, top_left.y + y);
      const float showing = 1 - from_byte(top[3]) * opacity;
      for (int c = 0; c < 4; ++c)
        below[c] = static_cast<std::uint8_t>(to_byte(from_byte(top[c]) * opacity + from_byte(below[c]) * showing));
    }
  }
}

void NativeBackend::finish_reading(Image& image) {
  image = std::move(reading_.front());
  reading_.pop_front();
}

void NativeBackend::present(gl::Rect place) {
  if (picture_.size.width == 0) return;
  // A software driver takes several times as long to scale it.
  const bool shrinks = place.size.width < picture_.size.width && place.size.height < picture_.size.height;
  const Size size = shrinks ? place.size : picture_.size;
  if (!std::exchange(shown_is_current_, true) || for_window_.size != size) {
    if (shrinks) shrink(picture_, size, shrunk_);
    for_window_.resize(size);
    swap_red_and_blue((shrinks ? shrunk_ : picture_).rgba.data(), size.width * size.height, for_window_.rgba.data());
    gl::ensure(shown_, size, GL_BGRA).colour().fill(for_window_);
  }
  // Its top row is first, so it is turned over.
  gl::blit(shown_.value().framebuffer(), {0, size.height, {size.width, -size.height}}, 0, place);
}

}  // namespace whorl::native
