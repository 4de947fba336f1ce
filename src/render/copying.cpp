#include "render/copying.h"

#include <SDL_video.h>

#include "render/context.h"
#include "render/native/shrink.h"

namespace whorl {

bool Copier::window_takes_blits() {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  return Context::software() && !gl::text(GL_VERSION).starts_with("OpenGL ES") && gl::integer(GL_SAMPLE_BUFFERS) == 0;
}

// Mesa keeps the order of GL_BGRA only if the stored format has no size.
gl::Format Copier::window_format() const {
  return blits_ ? gl::Format{GL_RGBA, GL_BGRA, GL_UNSIGNED_BYTE} : gl::kBytes;
}

void Copier::copy(const gl::Texture& from, gl::Rect source, gl::Rect destination, gl::Blend how) {
  const glm::vec2 size(from.size().width, from.size().height);
  program_.use()
      .set("u_source", from)
      .set("u_part", glm::vec4(source.x, source.y, source.size.width, source.size.height) / glm::vec4(size, size));
  glViewport(destination.x, destination.y, destination.size.width, destination.size.height);
  gl::blend(how);
  triangle_.draw();
}

void Copier::show(const gl::Target& from, gl::Rect source, gl::Rect place, float share) {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  if (share < 1) {
    glBlendColor(0, 0, 0, share);
    return copy(from.colour(), source, place, gl::Blend::kMix);
  }
  if (!blits_ || Size{source.size.width, std::abs(source.size.height)} != place.size)
    return copy(from.colour(), source, place);
  // Mesa takes 40 times as long over a copy that it has to clip itself.
  gl::Rect window;
  SDL_GL_GetDrawableSize(SDL_GL_GetCurrentWindow(), &window.size.width, &window.size.height);
  const gl::Rect seen = place.within(window);
  if (seen.empty()) return;
  const int upward = source.size.height < 0 ? -1 : 1;
  gl::blit(from.framebuffer(),
           {source.x + seen.x - place.x,
            source.y + upward * (seen.y - place.y),
            {seen.size.width, upward * seen.size.height}},
           0, seen.x, seen.y);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void ImageViewer::show(const Image& picture, gl::Rect place, float share) {
  if (picture.size.width == 0) return;
  // A software driver takes several times as long to scale it.
  const bool shrinks = place.size.width < picture.size.width && place.size.height < picture.size.height;
  const Size size = shrinks ? place.size : picture.size;
  if (!current_ || shown_.value().size() != size) {
    if (shrinks) native::shrink(picture, size, shrunk_);
    const Image* pixels = shrinks ? &shrunk_ : &picture;
    const gl::Format format = copier_.window_format();
    if (format.channels != GL_RGBA) {
      native::swap_red_and_blue(*pixels, swapped_);
      pixels = &swapped_;
    }
    current_ = false;
    gl::ensure(shown_, size, format).colour().fill(pixels->rgba.data());
    current_ = true;
  }
  // Its top row is first, so it is turned over.
  copier_.show(shown_.value(), {0, size.height, {size.width, -size.height}}, place, share);
}

}  // namespace whorl
