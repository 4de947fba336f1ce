#include "render/native/native_backend.h"

#include <cmath>

namespace whorl::native {
namespace {

/// From the framebuffer that is bound, into rows of this many pixels.
void read_pixels(const PixelBox& box, GLenum format, GLenum type, std::size_t row_length, void* to) {
  glPixelStorei(GL_PACK_ROW_LENGTH, static_cast<GLint>(row_length));
  glReadPixels(box.low.x, box.low.y, box.high.x - box.low.x, box.high.y - box.low.y, format, type, to);
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

}  // namespace

Canvas& NativeBackend::canvas(BufferId buffer) {
  read_back_pending();
  return canvases_[buffer];
}

GlBackend& NativeBackend::gl_for(const ViewFrame& frame, const PixelBox& box) {
  if (pending_ && pending_->buffer != frame.buffer) read_back_pending();
  if (!pending_) {
    // The depths stay, for sprites to be tested against.
    gl_.ensure(frame.buffer, strip_of(frame.buffer).size()).bind();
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

void NativeBackend::read_halves(BufferId buffer, const PixelBox& box, Halves& halves) const {
  halves.resize(box);
  gl_.target(buffer).bind();
  read_pixels(halves.box, GL_RGBA, GL_HALF_FLOAT, halves.row_length(), halves.rgba.data());
}

void NativeBackend::draw_meshes(const ViewFrame& frame, MeshEdges edges) {
  Canvas& drawn = canvas(frame.buffer);
  const bool twinned = has_twins(frame.view.solids);
  if (edges != MeshEdges::kAsBefore) {
    depths_.assign(drawn.stride() * drawn.size().height, 1);
    gl_has_depths_ = false;
    if (edges == MeshEdges::kRough && twinned) return native::draw_meshes(frame, false, drawn, depths_.data());
    meshes_.clear(drawn.size());
    if (twinned) {
      native::draw_meshes(frame, true, meshes_, depths_.data());
    } else if (!twins_only_) {
      draw_meshes_with_opengl(frame, edges);
    }
  }
  add(meshes_, 1, drawn);
}

void NativeBackend::draw_meshes_with_opengl(const ViewFrame& frame, MeshEdges edges) {
  const PixelBox box = PixelBox::of(frame.visible);
  gl_.clear(frame.buffer, strip_of(frame.buffer));
  gl_.draw_meshes(frame, edges);
  read_halves(frame.buffer, box, halves_);
  lay(halves_, meshes_);
  read_pixels(box, GL_DEPTH_COMPONENT, GL_FLOAT, meshes_.stride(), &depths_[box.low.y * meshes_.stride() + box.low.x]);
  gl_has_depths_ = true;
}

void NativeBackend::draw_sprites(const ViewFrame& frame, const LayerStyle& style, std::span<const PackedSprite> sprites,
                                 Deposit deposit) {
  if (style.shape == "line") return draw_lines(frame, style, sprites, brush(frame, deposit));
  if (style.shape == kCapsuleShape) return draw_capsules(frame, style, sprites, brush(frame, deposit));
  if (style.shape == "ribbon") return draw_ribbons(frame, style, sprites, brush(frame, deposit));
  if (has_twin(style.shape)) return native::draw_sprites(frame, style, sprites, brush(frame, deposit));
  if (twins_only_) return;
  const std::ptrdiff_t stride = canvases_[frame.buffer].stride();
  GlBackend& gl = gl_for(frame, box_of(frame, sprites));
  if (deposit.tests_depth && !std::exchange(gl_has_depths_, true)) {
    gl.target(frame.buffer)
        .depth()
        .fill(depths_.data(), {0, 0, strip_of(frame.buffer).size()}, static_cast<int>(stride));
  }
  gl.draw_sprites(frame, style, sprites, deposit);
}

void NativeBackend::stretch(BufferId from, BufferId to, Move move, gl::Rect clip) {
  const Size old = canvas(from).size(), size = canvas(to).size();
  const Taps across({move.from.x, move.from.size.width, old.width}, {move.to.x, move.to.size.width, size.width},
                    kAtTheMiddle, clip.x, clip.x + clip.size.width);
  const Taps down({move.from.y, move.from.size.height, old.height}, {move.to.y, move.to.size.height, size.height},
                  kAtTheMiddle, clip.y, clip.y + clip.size.height);
  Canvas widened;
  filter_across(canvas(from), across, Canvas::kChannels, widened);
  add_down(widened, down, 1, canvas(to));
}

void NativeBackend::add_up(const std::array<FadedTrails, 2>& trails, BufferId sum, const Recolouring* recolouring) {
  clear(sum, strip_of({trails[0].buffer.value(), sum.tile}));
  for (const auto& [buffer, weight] : trails) {
    if (buffer) add(canvas({*buffer, sum.tile}), weight, canvas(sum));
  }
  if (recolouring) recolour(*recolouring, canvas(sum));
}

void NativeBackend::finish(const Composition& composition) {
  const Foreground& foreground = composition.foreground;
  const auto layer = [&](bool present, BufferId buffer) {
    return present ? LightLayer{&canvas(buffer), strip_of(buffer)} : LightLayer{};
  };
  const auto trails = [&](std::optional<Buffer> buffer) {
    return buffer ? layer(true, {*buffer, composition.tile}) : LightLayer{};
  };
  picture_.resize(composition.rows.size());
  picture_.fine.resize(deep_ ? picture_.rgba.size() : 0);
  viewer_.forget();
  finisher_.draw(composition,
                 {trails(foreground.trails[0].buffer), trails(foreground.trails[1].buffer),
                  layer(foreground.soft, Buffer::kSoft), layer(foreground.sharp, Buffer::kSharp)},
                 picture_);
}

void NativeBackend::draw_card(const std::shared_ptr<const Image>& card, glm::ivec2 corner, float opacity) {
  const gl::Rect place{corner.x, picture_.size.height - corner.y - card->size.height, card->size};
  const gl::Rect seen = place.within({0, 0, picture_.size});
  for (int y = seen.y; y < seen.y + seen.size.height; ++y) {
    for (int x = seen.x; x < seen.x + seen.size.width; ++x) {
      const glm::vec4 top =
          card->value(static_cast<std::size_t>(y - place.y) * card->size.width + x - place.x) * opacity;
      const std::size_t below = static_cast<std::size_t>(y) * picture_.size.width + x;
      picture_.set_value(below, top + picture_.value(below) * (1 - top.a));
    }
  }
}

void NativeBackend::finish_reading(Image& image) {
  image = std::move(reading_.front());
  reading_.pop_front();
}

}  // namespace whorl::native
