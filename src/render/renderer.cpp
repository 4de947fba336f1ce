#include "render/renderer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <memory>
#include <vector>

#include "core/error.h"
#include "render/captions.h"
#include "render/context.h"
#include "render/curves.h"
#include "render/gl_backend.h"
#include "render/native/native_backend.h"
#include "render/straight_alpha.h"
#include "render/thinning.h"
#include "render/trails.h"
#include "render/view_frame.h"

namespace whorl {
namespace {

/// Larger pictures use OpenGL alone, as the native passes' second copy of each buffer would take too much memory.
constexpr double kMostNativePixels = 4e7;

void check_size(Size size) {
  GLint texture = 0;
  std::array<GLint, 2> viewport{};
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &texture);
  glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
  const int limit = std::min({texture, viewport[0], viewport[1]});
  if (size.width < 1 || size.height < 1 || size.width > limit || size.height > limit) {
    throw InputError("", fmt::format("the size is {}x{}, but this OpenGL driver draws from 1 to {} pixels a side",
                                     size.width, size.height, limit));
  }
}

Size scaled(Size size, float scale) {
  const auto side = [&](int pixels) {
    return std::max(1, static_cast<int>(std::lround(static_cast<float>(pixels) * scale)));
  };
  return {side(size.width), side(size.height)};
}

std::unique_ptr<Backend> backend_for(Size size, Renderer::Passes passes) {
  const bool native = passes == Renderer::Passes::kFastest
                          ? Context::software() && static_cast<double>(size.width) * size.height <= kMostNativePixels
                          : passes == Renderer::Passes::kNative;
  if (native) return std::make_unique<native::NativeBackend>();
  return std::make_unique<GlBackend>(passes == Renderer::Passes::kDeep);
}

bool is_cloud(const LayerStyle& style) { return style.shape == "cloud"; }

/// False if the camera is inside the glass.
bool sees_glass(const ViewFrame& frame) {
  const std::optional<Glass>& glass = frame.view.solids.glass;
  return glass && glm::distance(frame.camera.eye, glm::vec3(glass->placement.between_ticks(frame.blend)[3])) >=
                      1.1f * glass->outer_radius;
}

template <typename Predicate>
bool any_layer(const DrawList& list, Predicate wanted) {
  return std::any_of(list.views.begin(), list.views.end(), [&](const View& view) {
    return std::any_of(view.layers.begin(), view.layers.end(),
                       [&](const Layer& layer) { return !layer.sprites.empty() && wanted(layer.style); });
  });
}

}  // namespace

/// Notices when the meshes and the camera come to rest, so that they are drawn smoothly once and then reused.
class Settling {
 public:
  MeshEdges edges_for(const ViewFrame& frame);

 private:
  /// All that the picture of the meshes depends on.
  struct Shot {
    struct Part {
      std::shared_ptr<const Mesh> mesh;
      Material material;
      glm::mat4 placement;
      friend bool operator==(const Part&, const Part&) = default;
    };
    std::vector<Part> parts;
    glm::mat4 world_to_clip{0};
    gl::Rect viewport;
    Gradient gradient;
    bool ink = false;
    friend bool operator==(const Shot&, const Shot&) = default;
  };

  Shot shot_;
  int rough_frames_ = 0;
  bool smoothed_ = false;
};

MeshEdges Settling::edges_for(const ViewFrame& frame) {
  // A drag pauses for a frame now and then. Smoothing, which is slow in software, waits until it has really stopped.
  constexpr int kFramesToSettle = 3;
  Shot shot{.world_to_clip = frame.world_to_clip,
            .viewport = frame.viewport,
            .gradient = frame.ramp.gradient,
            .ink = frame.ink()};
  for (const Solid& solid : frame.view.solids.meshes) {
    shot.parts.push_back({solid.mesh, solid.material, solid.placement.between_ticks(frame.blend)});
  }
  if (shot != shot_) {
    shot_ = std::move(shot);
    smoothed_ = false;
    rough_frames_ = 0;
  }
  if (smoothed_) return MeshEdges::kAsBefore;
  smoothed_ = frame.quality.smooth_motion || rough_frames_++ >= kFramesToSettle;
  return smoothed_ ? MeshEdges::kSmooth : MeshEdges::kRough;
}

struct Renderer::Parts {
  explicit Parts(std::unique_ptr<Backend> passes) : backend(std::move(passes)), trails(*backend), captions(*backend) {}

  const Ramp& ramp_of(const Look& look) {
    if (!ramp || ramp->gradient != look.gradient()) ramp.emplace(look.gradient());
    return *ramp;
  }

  /// Calls draw(frame) for each view that has room in the buffer.
  template <typename Draw>
  void for_views(const DrawList& list, Buffer buffer, float blend, const Quality& quality, Draw draw) {
    // From the full size, so that buffers of other resolutions frame the very same part of the stage.
    const float aspect = size.aspect() / static_cast<float>(list.views.size());
    for (std::size_t i = 0; i < list.views.size(); ++i) {
      const gl::Rect viewport = viewport_of(i, list.views.size(), backend->size_of(buffer));
      const Camera camera = list.views[i].camera.between_ticks(blend);
      if (viewport.size.width == 0) continue;
      draw(ViewFrame{list.views[i], list.look, ramp_of(list.look), camera, camera.world_to_clip(aspect), buffer,
                     viewport, blend, quality});
    }
  }

  // The buffers themselves are shifted, wiped and recoloured a whole tick at a time, or a picture would depend on the
  // frames before it. A frame between two ticks, or of a paused one, changes a copy.
  std::array<FadedTrails, 2> visible_trails(const DrawList& list, const Frame& frame) {
    const auto visible = trails.visible(list.trail_clock - (1 - frame.blend) * list.trail_step);
    const bool wipes = !trails.has_laid(list) && std::any_of(list.views.begin(), list.views.end(),
                                                             [](const View& view) { return !view.wipes.empty(); });
    const Recolouring* recolouring = trails.recolouring(ramp_of(list.look));
    const bool shifts = !trails.has_laid(list) && shifts_trails(list);
    if (!(wipes || shifts || recolouring) || !visible[0].buffer) return visible;
    backend->add_up(visible, Buffer::kWipedTrails, recolouring);
    if (shifts) trails.shift(list, Buffer::kWipedTrails);
    if (wipes) {
      for_views(list, Buffer::kWipedTrails, frame.blend, frame.quality,
                [&](const ViewFrame& view) { backend->wipe(view); });
    }
    return {{{Buffer::kWipedTrails, 1}}};
  }

  void draw_layer(const ViewFrame& view, const Layer& layer, bool tests_depth) {
    if (layer.sprites.empty()) return;
    const Gradient& own = layer.style.gradient;
    if (own.stops.count > 0 && (!layer_ramp || layer_ramp->gradient != own)) layer_ramp.emplace(own);
    ViewFrame frame{view.view,     view.look,          own.stops.count > 0 ? *layer_ramp : view.ramp,
                    view.camera,   view.world_to_clip, view.buffer,
                    view.viewport, view.blend,         view.quality};
    frame.world_to_clip *= layer.placement.between_ticks(frame.blend);
    const LayerStyle& style = layer.style;
    if (is_cloud(style)) return backend->draw_cloud(frame, layer);
    const auto sprites = even_sample(layer, frame.quality.most_marks, sample);
    Deposit deposit{.tests_depth = tests_depth};
    if (style.additive && !frame.ink()) {
      // A thinned layer of light keeps its brightness.
      deposit.gain =
          static_cast<float>(layer.sprites.size()) / static_cast<float>(std::max<std::size_t>(sprites.size(), 1));
    } else {
      // An ink palette is dark on light, so an additive layer darkens the paper where it would have added light.
      deposit.kind = style.additive ? Deposit::Kind::kStains : Deposit::Kind::kCovers;
      deposit.blend = gl::Blend::kOver;
    }
    // Overlays look the same at any exposure.
    if (style.on_top && !frame.ink()) deposit.gain = 1 / frame.look.exposure;
    if (style.shape != "line" || style.on_top || !frame.quality.curves || !needs_curves(frame))
      return backend->draw_sprites(frame, style, sprites, deposit);
    curve_lines(frame, sprites, capsules);
    backend->draw_sprites(frame, {.shape = kCapsuleShape, .colour = style.colour}, capsules, deposit);
  }

  bool draw_soft(const DrawList& list, const Frame& frame) {
    if (!any_layer(list, [](const LayerStyle& style) { return style.soft; })) return false;
    // A small picture is cheap anyway, and has no resolution to spare.
    const float share =
        std::min(static_cast<float>(list.soft_rows) / static_cast<float>(std::min(size.height, 720)), 1.0f);
    backend->clear(Buffer::kSoft, scaled(size, frame.quality.scale * (frame.quality.finest ? 1 : share)));
    for_views(list, Buffer::kSoft, frame.blend, frame.quality, [&](const ViewFrame& view) {
      for (const Layer& layer : view.view.layers) {
        if (layer.style.soft) draw_layer(view, layer, false);
      }
    });
    return true;
  }

  void draw_sharp_view(const ViewFrame& frame) {
    const bool has_solids = !frame.view.solids.empty();
    if (has_solids) backend->draw_meshes(frame, settling.edges_for(frame));
    for (const Layer& layer : frame.view.layers) {
      if (!layer.style.soft && !layer.style.on_top) draw_layer(frame, layer, has_solids);
    }
    if (sees_glass(frame)) backend->draw_glass(frame);
    if (!frame.view.sheet.image.rgba.empty()) backend->draw_sheet(frame);
    for (const Layer& layer : frame.view.layers) {
      if (!layer.style.soft && layer.style.on_top) draw_layer(frame, layer, false);
    }
  }

  bool draw_sharp(const DrawList& list, const Frame& frame) {
    const bool unlaid = !trails.has_laid(list);
    const bool needed = any_layer(list, [](const LayerStyle& style) { return !style.soft; }) ||
                        std::any_of(list.views.begin(), list.views.end(), [&](const View& view) {
                          return !view.solids.empty() || !view.sheet.image.rgba.empty() || view.dye.size.x > 0 ||
                                 (unlaid && !view.strokes.empty());
                        });
    if (!needed) return false;
    backend->clear(Buffer::kSharp, scaled(size, frame.quality.scale));
    for_views(list, Buffer::kSharp, frame.blend, frame.quality, [&](const ViewFrame& view) {
      if (view.view.dye.size.x > 0) backend->draw_dye(view);
      if (unlaid) trails.draw_unlaid(view, list);
      draw_sharp_view(view);
    });
    return true;
  }

  std::unique_ptr<Backend> backend;
  Trails trails;
  Captions captions;
  Settling settling;
  Size size;
  std::optional<Ramp> ramp, layer_ramp;
  std::vector<PackedSprite> sample, capsules;
  /// For the last picture, and those that are being read: the user's colours if it is transparent, or else nothing.
  std::optional<std::vector<Colour>> transparent;
  std::deque<std::optional<std::vector<Colour>>> reading;
};

Renderer::Renderer(Size size, Passes passes) : parts_(std::make_unique<Parts>(backend_for(size, passes))) {
  resize(size);
}
Renderer::~Renderer() = default;

void Renderer::resize(Size size) {
  if (size == parts_->size && size.width > 0) return;
  check_size(size);
  parts_->size = size;
  parts_->trails.stretch(size);
}

Size Renderer::size() const { return parts_->size; }
bool Renderer::has_trails() const { return parts_->trails.any(); }
bool Renderer::trails_exact() const { return parts_->trails.exact(); }

void Renderer::lay_trails(const DrawList& list, const Quality& quality) {
  Trails& trails = parts_->trails;
  trails.follow(list);
  if (trails.has_laid(list)) return;
  trails.take_colours(parts_->ramp_of(list.look));
  trails.shift(list);
  if (const std::optional<Buffer> buffer = trails.begin_tick(list, size())) {
    parts_->for_views(list, *buffer, 1, quality, [&](const ViewFrame& frame) { trails.lay(frame, list); });
    // Left queued, the strokes of a long run would pile up in the driver's memory.
    glFlush();
  }
}

void Renderer::draw(const DrawList& list, const Frame& frame) {
  Parts& parts = *parts_;
  parts.trails.follow(list);
  if (frame.blend >= 1) lay_trails(list, frame.quality);
  const Foreground foreground{
      .trails = parts.visible_trails(list, frame),
      .soft = parts.draw_soft(list, frame),
      .sharp = parts.draw_sharp(list, frame),
      .soft_is_cloud = !any_layer(list, [](const LayerStyle& style) { return style.soft && !is_cloud(style); })};
  const Size picture = scaled(size(), frame.quality.scale);
  parts.backend->finish(foreground, list.look, frame, picture);
  parts.captions.draw(list, frame, picture);
  parts.transparent = frame.transparent ? std::optional(users_colours(list.look)) : std::nullopt;
}

void Renderer::read(Image& image) {
  parts_->backend->read(image);
  if (const auto& colours = parts_->transparent) straighten_alpha(image, *colours);
}

void Renderer::start_reading() {
  parts_->backend->start_reading();
  parts_->reading.push_back(parts_->transparent);
}

bool Renderer::finish_reading(Image& image) {
  if (parts_->reading.empty()) return false;
  const auto colours = std::move(parts_->reading.front());
  parts_->reading.pop_front();
  parts_->backend->finish_reading(image);
  if (colours) straighten_alpha(image, *colours);
  return true;
}

void Renderer::present(int x, int y, Size size) { parts_->backend->present({x, y, size}); }

}  // namespace whorl
