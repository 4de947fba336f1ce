#pragma once

#include <memory>
#include <optional>
#include <string>

#include "render/context.h"
#include "render/draw_limit.h"
#include "render/gl.h"
#include "render/renderer.h"
#include "window/governor.h"

namespace whorl {

/// The largest size of that shape that fits.
Size largest_within(Size shape, Size room);
/// For a stage that was given a shape of its own: a size of that shape, whose shorter side is the window's. Nothing for
/// one of the usual shape, which fills any window, or of the window's.
std::optional<Size> size_of_own_stage(glm::vec2 stage, Size window);

/// Where the picture lies in the window.
struct PictureFit {
  /// The window in the units of mouse events, and in pixels. They differ on HiDPI displays.
  Size window, drawable;
  /// The picture's own size. If its shape is not the window's, it is shown whole, between bars.
  Size picture;
  /// In pixels: the part of the window in whose middle it stands, if not all of it.
  std::optional<gl::Rect> room;
  /// The shares of its width and height, about its middle, that must lie within the room. It shrinks until they do.
  glm::vec2 subject{1};

  /// In pixels.
  [[nodiscard]] gl::Rect shown() const;
  /// A mouse position as 0 to 1 across the picture, from its top left.
  [[nodiscard]] glm::vec2 in_picture(glm::vec2 mouse) const;
  /// The reverse.
  [[nodiscard]] glm::vec2 in_window(glm::vec2 share) const;
  [[nodiscard]] std::size_t view_at(glm::vec2 mouse, std::size_t views) const;
  [[nodiscard]] glm::vec2 on_stage(glm::vec2 mouse, const Camera& camera, std::size_t view, std::size_t views) const;
};

/// The picture behind the panels: the latest tick, drawn as well as time allows.
class Screen {
 public:
  Screen(Size window, Size drawable, Renderer::Passes passes, bool fixed_quality);

  /// What the driver has refused since the last call. Nothing is drawn meanwhile.
  std::optional<gl::Failure> take_failure() { return std::exchange(failure_, std::nullopt); }
  /// Lets go of every OpenGL object, calls `meanwhile`, and starts again with these passes and no trails.
  void restart(Renderer::Passes passes, FunctionRef<void()> meanwhile);
  [[nodiscard]] Renderer::Passes passes() const { return passes_; }
  /// For a capture to draw with: those that were asked for, or that have taken their place.
  [[nodiscard]] Renderer::Passes capture_passes() const { return std::min(asked_, Renderer::Passes::kNative); }
  /// The processor draws: with the native passes, or as a software OpenGL.
  [[nodiscard]] bool on_processor() const { return Context::software() || passes() != Renderer::Passes::kOpenGl; }

  void resize(Size window, Size drawable);
  struct Placement {
    /// Nothing for the window's. Only a change of this costs the trails.
    std::optional<Size> size;
    /// See PictureFit.
    gl::Rect room;
    glm::vec2 subject{1};
    /// It is a capture's frame, and stands on grey.
    bool framed = false;
  };
  /// True if the picture's size changes.
  bool place(const Placement& placement);
  /// While a capture keeps a Hold, the picture has full quality and the size that the first asked for, whatever the
  /// window does.
  using Hold = std::shared_ptr<const void>;
  [[nodiscard]] Hold hold(Size size);
  /// Call after the jobs, any of which may have let its Hold go.
  void release_if_unheld();

  /// Lays the trails of the tick before, and keeps this one to draw. The list is swapped for an old one. With a
  /// share under 1, it cross-fades from the run that was on screen, whose tick is `outgoing`.
  void take_in(DrawList& list, DrawList& outgoing, float share);
  /// Frees the second renderer that those need.
  void end_cross_fades();
  /// Draws into the picture, unless that already shows just this.
  void draw(Frame frame);
  /// Around the picture, too, the window shows what is behind it.
  void set_transparent(bool transparent) { transparent_ = transparent; }
  /// Draws into the picture at full quality, for a capture to read.
  void draw_for_capture(const Frame& frame);
  Renderer& renderer() { return *renderer_; }
  DrawLimit& draw_limit() { return draw_limit_; }
  /// Whether it has changed since it was last presented.
  [[nodiscard]] bool changed() const { return changed_; }
  /// Copies the picture to the window.
  void present();
  /// All that has been drawn in the window for this frame, the panels included.
  [[nodiscard]] Image window_pixels() const;

  /// Replays are drawn at full quality, so that a capture can follow.
  void set_replaying(bool replaying) { replaying_ = replaying; }
  /// See Governor.
  [[nodiscard]] bool measures() const { return governor_.measures(); }
  void observe(const FrameTimes& times, double period);
  [[nodiscard]] Quality quality() const;

  /// It has a tick to show.
  [[nodiscard]] bool ready() const { return !list_.views.empty(); }
  [[nodiscard]] const DrawList& list() const { return list_; }
  [[nodiscard]] const PictureFit& fit() const { return fit_; }
  /// For a place in the window, once it is ready.
  [[nodiscard]] std::size_t view_at(glm::vec2 mouse) const { return fit_.view_at(mouse, list_.views.size()); }
  [[nodiscard]] glm::vec2 on_stage(glm::vec2 mouse, std::size_t view) const {
    view = std::min(view, list_.views.size() - 1);
    return fit_.on_stage(mouse, list_.views[view].camera, view, list_.views.size());
  }
  [[nodiscard]] bool trails_exact() const { return renderer_->trails_exact(); }
  [[nodiscard]] std::string notice() const { return held_ ? "" : governor_.notice(); }

 private:
  /// Keeps what it throws for take_failure.
  void with_renderer(FunctionRef<void(Renderer&)> action);

  PictureFit fit_;
  std::optional<Size> size_;
  bool framed_ = false, transparent_ = false;
  Renderer::Passes asked_;
  /// In a cross-fade, the second has the trails of the run that is going out.
  std::unique_ptr<Renderer> renderer_, outgoing_renderer_;
  Renderer::Passes passes_;
  std::optional<gl::Failure> failure_;
  DrawLimit draw_limit_;
  Governor governor_;
  DrawList list_, outgoing_;
  float share_ = 1;
  bool fixed_quality_;
  std::weak_ptr<const void> holds_;
  bool held_ = false;
  bool replaying_ = false;
  /// What the picture holds, if it is of the present list and size.
  std::optional<Frame> drawn_;
  bool drew_ = false, changed_ = true;
};

}  // namespace whorl
