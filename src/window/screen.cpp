#include "window/screen.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/staging.h"
#include "render/readback.h"

namespace whorl {
namespace {

/// What one frame may spend on drawing marks.
constexpr double kMostDrawingSeconds = 0.7;

glm::vec2 as_vector(Size size) { return {size.width, size.height}; }

}  // namespace

Size largest_within(Size shape, Size room) { return PictureFit{room, room, shape}.shown().size; }

std::optional<Size> size_of_own_stage(glm::vec2 stage, Size window) {
  const auto has_shape = [&](glm::vec2 sides) { return std::abs(stage.x * sides.y / (stage.y * sides.x) - 1) < 0.01f; };
  if (has_shape(Framing().stage) || has_shape(as_vector(window))) return std::nullopt;
  // A stage that is a thin strip must not ask for a huge picture. Films want even sides.
  const float scale =
      std::min(static_cast<float>(std::min(window.width, window.height)) / std::min(stage.x, stage.y),
               2.0f * static_cast<float>(std::max(window.width, window.height)) / std::max(stage.x, stage.y));
  const glm::ivec2 size = 2 * glm::max(glm::ivec2(glm::round(stage * scale / 2.0f)), 1);
  return Size{size.x, size.y};
}

gl::Rect PictureFit::shown() const {
  const gl::Rect within = room.value_or(gl::Rect{0, 0, drawable});
  const glm::vec2 scales = glm::min(as_vector(within.size) / subject, as_vector(drawable)) / as_vector(picture);
  // A picture that was sized for this room must not be stretched by the odd pixel.
  const float scale = std::min(scales.x, scales.y);
  const glm::ivec2 size =
      glm::max(glm::ivec2(as_vector(picture) * (std::abs(scale - 1) < 0.004f && room ? 1 : scale) + 0.5f), 1);
  return {within.x + (within.size.width - size.x) / 2, within.y + (within.size.height - size.y) / 2, {size.x, size.y}};
}

glm::vec2 PictureFit::in_picture(glm::vec2 mouse) const {
  const gl::Rect rect = shown();
  const glm::vec2 top_left(rect.x, drawable.height - rect.y - rect.size.height);
  return (mouse * as_vector(drawable) / as_vector(window) - top_left) / as_vector(rect.size);
}

glm::vec2 PictureFit::in_window(glm::vec2 share) const {
  const glm::vec2 origin = in_picture({0, 0});
  return (share - origin) / (in_picture(as_vector(window)) - origin) * as_vector(window);
}

std::size_t PictureFit::view_at(glm::vec2 mouse, std::size_t views) const {
  const auto count = static_cast<float>(views);
  return static_cast<std::size_t>(std::clamp(in_picture(mouse).x * count, 0.0f, count - 1));
}

glm::vec2 PictureFit::on_stage(glm::vec2 mouse, const Camera& camera, std::size_t view, std::size_t views) const {
  const auto count = static_cast<float>(views);
  const glm::vec2 at = in_picture(mouse);
  return camera.stage_point({at.x * count - static_cast<float>(view), at.y}, picture.aspect() / count);
}

Screen::Screen(Size window, Size drawable, Renderer::Passes passes, bool fixed_quality)
    : fit_{window, drawable, drawable},
      asked_(passes),
      renderer_(std::make_unique<Renderer>(drawable, passes)),
      passes_(renderer_->passes()),
      draw_limit_(Context::software(), kMostDrawingSeconds),
      governor_(on_processor()),
      fixed_quality_(fixed_quality) {}

void Screen::with_renderer(FunctionRef<void(Renderer&)> action) {
  if (failure_) return;
  try {
    action(renderer());
  } catch (const gl::Failure& failure) {
    failure_ = failure;
  }
}

void Screen::restart(Renderer::Passes passes, FunctionRef<void()> meanwhile) {
  if (std::exchange(passes_, passes) != passes) asked_ = passes;
  renderer_.reset();
  end_cross_fades();
  meanwhile();
  renderer_ = std::make_unique<Renderer>(fit_.picture, passes);
  governor_ = Governor(on_processor());
  failure_.reset();
  drawn_.reset();
}

void Screen::resize(Size window, Size drawable) {
  if (std::min({window.width, window.height, drawable.width, drawable.height}) < 1) return;
  fit_.window = window;
  fit_.drawable = drawable;
  const Size picture = size_.value_or(drawable);
  if (held_ || picture == fit_.picture) return;
  with_renderer([&](Renderer& renderer) { renderer.resize(picture); });
  fit_.picture = picture;
  drawn_.reset();
}

bool Screen::place(const Placement& placement) {
  const PictureFit before = fit_;
  size_ = placement.size;
  fit_.room = placement.room;
  fit_.subject = placement.subject;
  resize(fit_.window, fit_.drawable);
  changed_ = std::exchange(framed_, placement.framed) != placement.framed || changed_ || fit_.shown() != before.shown();
  return fit_.picture != before.picture;
}

Screen::Hold Screen::hold(Size size) {
  if (Hold shared = holds_.lock()) return shared;
  with_renderer([&](Renderer& renderer) { renderer.resize(size); });
  fit_.picture = size;
  drawn_.reset();
  held_ = true;
  Hold first = std::make_shared<int>();
  holds_ = first;
  return first;
}

void Screen::release_if_unheld() {
  if (!holds_.expired() || !std::exchange(held_, false)) return;
  drawn_.reset();
  resize(fit_.window, fit_.drawable);
}

Quality Screen::quality() const {
  Quality quality = held_ || replaying_ ? Quality{} : governor_.quality();
  quality.curves = held_;
  return quality;
}

void Screen::end_cross_fades() {
  if (!outgoing_renderer_) return;
  outgoing_renderer_.reset();
  outgoing_ = {};
  share_ = 1;
  changed_ = true;
}

void Screen::take_in(DrawList& list, DrawList& outgoing, float share) {
  const bool begins = share < 1 && ready() && list_.run == outgoing.run && !held_;
  const bool goes_on = share < 1 && share_ < 1 && outgoing_.run == outgoing.run;
  share_ = 1;
  if (begins || goes_on) {
    with_renderer([&](Renderer& /*renderer*/) {
      if (begins) {
        if (!outgoing_renderer_) outgoing_renderer_ = std::make_unique<Renderer>(fit_.picture, passes_);
        std::swap(renderer_, outgoing_renderer_);
        renderer_->resize(fit_.picture);
      }
      outgoing_renderer_->lay_trails(begins ? list_ : outgoing_, quality());
      std::swap(outgoing_, outgoing);
      share_ = share;
    });
  }
  if (ready() && list_.run == list.run)
    with_renderer([&](Renderer& renderer) { renderer.lay_trails(list_, quality()); });
  std::swap(list_, list);
  governor_.expect(list_);
  drawn_.reset();
}

void Screen::draw(Frame frame) {
  frame.quality = quality();
  if (!ready() || drawn_ == frame) return;
  with_renderer([&](Renderer& renderer) {
    renderer.draw(list_, frame);
    Frame under = frame;
    under.caption = {};
    if (share_ < 1) outgoing_renderer_->draw(outgoing_, under);
  });
  drawn_ = frame;
  drew_ = changed_ = true;
}

void Screen::draw_for_capture(const Frame& frame) {
  with_renderer([&](Renderer& renderer) { renderer.draw(list_, frame); });
  drawn_.reset();
  changed_ = true;
  if (failure_) throw gl::Failure(*failure_);
}

void Screen::present() {
  changed_ = false;
  const gl::Rect rect = fit_.shown();
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  if (rect != gl::Rect{0, 0, fit_.drawable} || !ready()) {
    // It is never black, so that a dark picture has an edge.
    const glm::vec3 ground = framed_ ? glm::vec3(0.15f, 0.16f, 0.19f) : glm::vec3(0.09f, 0.098f, 0.125f);
    const float alpha = transparent_ ? 0 : 1;
    glClearColor(ground.r * alpha, ground.g * alpha, ground.b * alpha, alpha);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  with_renderer([&](Renderer& renderer) {
    if (share_ < 1) outgoing_renderer_->present(rect.x, rect.y, rect.size);
    renderer.present(rect.x, rect.y, rect.size, share_);
  });
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Image Screen::window_pixels() const {
  Image image;
  Readback readback;
  readback.start(0, fit_.drawable);
  readback.finish(image);
  gl::check("reading the window");
  for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) image.rgba[alpha] = 255;
  return image;
}

void Screen::observe(const FrameTimes& times, double period) {
  if (std::exchange(drew_, false) && !held_ && !replaying_ && !fixed_quality_ && share_ == 1)
    governor_.observe(times, fit_.picture.height, period);
}

}  // namespace whorl
