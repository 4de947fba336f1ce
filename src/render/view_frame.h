#pragma once

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>

#include "render/gl.h"
#include "render/renderer.h"

namespace whorl {

/// The buffers of linear, premultiplied light that a picture is made from.
enum class Buffer { kEvenTrails, kOddTrails, kWipedTrails, kSpareTrails, kSoft, kSharp };

/// Each tile of a large picture has trails of its own. The tiles take turns with the other buffers.
struct BufferId {
  BufferId(Buffer which, std::size_t of_tile = 0) : buffer(which), tile(of_tile) {}
  friend bool operator==(BufferId, BufferId) = default;
  friend bool operator<(BufferId a, BufferId b) { return std::pair(a.buffer, a.tile) < std::pair(b.buffer, b.tile); }

  Buffer buffer;
  std::size_t tile;
};

/// Some rows of a picture, counted from its bottom.
struct Strip {
  Size whole;
  int first = 0, rows = whole.height;

  [[nodiscard]] Size size() const { return {whole.width, rows}; }
  [[nodiscard]] int end() const { return first + rows; }
  /// A part of the picture, in the strip's own pixels.
  [[nodiscard]] gl::Rect own(gl::Rect part) const { return {part.x, part.y - first, part.size}; }
};

/// A palette as linear colours, which shaders/palette.glsl reads.
struct Ramp {
  explicit Ramp(const Gradient& from) : gradient(from) {
    for (std::size_t i = 0; i < colours.size(); ++i) colours[i] = {gradient.at(static_cast<float>(i) / 255), 1};
  }
  /// The colour at full brightness: the twin of tint in shaders/solids/room.glsl.
  [[nodiscard]] glm::vec3 tint(float along) const {
    const glm::vec3 colour = colours[to_byte(along)] + 1e-6f;
    return colour / std::max({colour.r, colour.g, colour.b});
  }

  Gradient gradient;
  std::array<glm::vec4, 256> colours{};
};

/// One view of one frame, as a pass needs it.
struct ViewFrame {
  const View& view;
  const Look& look;
  const Ramp& ramp;
  /// Already moved to this frame's time.
  Camera camera;
  glm::mat4 world_to_clip;
  /// How far from the previous tick to this one.
  float blend;
  Quality quality;
  /// The rest says where it is drawn: see in().
  BufferId buffer = Buffer::kSharp;
  /// The whole view, which in a tile reaches past the buffer; and the part that the buffer has.
  gl::Rect viewport, visible;

  /// The same view in a buffer that holds this strip.
  [[nodiscard]] ViewFrame in(BufferId other, const Strip& strip) const {
    ViewFrame moved = *this;
    moved.buffer = other;
    moved.viewport.y = -strip.first;
    moved.visible = moved.viewport.within({0, 0, strip.size()});
    return moved;
  }
  /// Of two views, the left one is 0.
  [[nodiscard]] std::size_t side() const { return viewport.x == 0 ? 0 : 1; }
  [[nodiscard]] bool ink() const { return look.ink(); }
  [[nodiscard]] glm::vec2 pixels() const { return {viewport.size.width, viewport.size.height}; }
  /// Of the world, where clip w is 1.
  [[nodiscard]] float pixels_per_unit() const {
    return glm::length(glm::vec3(world_to_clip[0][1], world_to_clip[1][1], world_to_clip[2][1])) * pixels().y / 2;
  }
  [[nodiscard]] float pixels_per_stage_unit() const { return pixels().y / camera.visible(viewport.size.aspect()).y; }
};

/// How marks go into a buffer; shaders/deposit.glsl has the formulas.
struct Deposit {
  enum class Kind { kAdds, kCovers, kStains };
  Kind kind = Kind::kAdds;
  gl::Blend blend = gl::Blend::kLight;
  float gain = 1;
  /// Marks that the meshes hide are left out.
  bool tests_depth = false;
};

/// Views stand side by side, each with an equal share of the picture.
inline gl::Rect viewport_of(std::size_t view, std::size_t views, Size picture) {
  const auto edge = [&](std::size_t index) { return static_cast<int>(picture.width * index / views); };
  return {edge(view), 0, {edge(view + 1) - edge(view), picture.height}};
}

}  // namespace whorl
