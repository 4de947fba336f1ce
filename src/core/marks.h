#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "core/colour.h"
#include "core/units.h"

// The packed instances that the renderer streams. shaders/marks.glsl unpacks them.
namespace whorl {

/// A 16-bit float. Values too small for a normal one become 0, and those too large become the largest.
inline std::uint32_t to_half(float value) {
  const std::uint32_t sign = std::bit_cast<std::uint32_t>(value) >> 16 & 0x8000;
  const float size = std::abs(value);
  if (!(size >= 0x1p-14f)) return 0;
  return sign | ((std::bit_cast<std::uint32_t>(std::min(size, 65504.0f)) + 0x1000 - (112U << 23)) >> 13);
}

inline float from_half(std::uint32_t half) {
  if ((half & 0x7fff) == 0) return 0;
  return std::bit_cast<float>((half & 0x8000) << 16 | (((half & 0x7fff) << 13) + (112U << 23)));
}

/// 0 to 1 as 0 to 255; anything else is held to that range.
inline std::uint32_t to_byte(float share) {
  return static_cast<std::uint32_t>(std::lrint(share > 0 ? std::min(share, 1.0f) * 255 : 0));
}

/// The lowest byte, as 0 to 1.
inline float from_byte(std::uint32_t bits) { return static_cast<float>(bits & 255) / 255; }

struct Sprite {
  glm::vec3 position{0};
  /// How far it moved in the last tick; zero after a respawn. A "line" reaches from position - motion to position.
  glm::vec3 motion{0};
  /// In the world's units. For a line, half its width.
  float radius = 1;
  /// Coverage, or brightness in a layer that adds light, where it may pass 1.
  float alpha = 1;
  /// For a line, the change of hue in the last tick.
  float angle = 0;
  /// The change of angle in the last tick. For a line, the change of alpha.
  float turn = 0;
  /// Its place along the palette, 0 to 1.
  float hue = 0.5f;
  /// 0 to 1, for the shape's shader to use as it likes.
  float shade = 1;
  /// Up to 65535, for the shader too: an atlas cell or a random number. For a line, it is 2 × its trail's number, plus
  /// 1 if the line grows during its tick.
  std::uint32_t variant = 0;
};

struct PackedSprite {
  glm::vec3 position{0};
  float radius = 0;
  std::uint32_t motion_xy = 0, motion_z_alpha = 0, angle_turn = 0, hue_shade_variant = 0;

  PackedSprite() = default;
  PackedSprite(const Sprite& s)
      : position(s.position),
        radius(s.radius),
        motion_xy(to_half(s.motion.x) | to_half(s.motion.y) << 16),
        motion_z_alpha(to_half(s.motion.z) | to_half(s.alpha) << 16),
        angle_turn(static_cast<std::uint32_t>(std::llrint(s.angle * (65536 / kTau)) & 0xffff) | to_half(s.turn) << 16),
        hue_shade_variant(to_byte(s.hue) | to_byte(s.shade) << 8 | s.variant << 16) {}

  /// For a layer with own_colours. It takes the place of the hue, the shade and the variant.
  void set_colour(Colour colour) { hue_shade_variant = colour.rgb; }
  [[nodiscard]] Colour colour() const { return {hue_shade_variant & 0xffffff}; }

  [[nodiscard]] float alpha() const { return from_half(motion_z_alpha >> 16); }
  [[nodiscard]] glm::vec3 motion() const {
    return {from_half(motion_xy), from_half(motion_xy >> 16), from_half(motion_z_alpha)};
  }
  [[nodiscard]] float angle() const { return static_cast<float>(angle_turn & 0xffff) * (kTau / 65536); }
  /// In [-π, π).
  [[nodiscard]] float signed_angle() const {
    return static_cast<float>(static_cast<std::int16_t>(angle_turn)) * (kTau / 65536);
  }
  [[nodiscard]] float turn() const { return from_half(angle_turn >> 16); }
  [[nodiscard]] std::uint32_t hue_byte() const { return hue_shade_variant & 255; }
  [[nodiscard]] float shade() const { return from_byte(hue_shade_variant >> 8); }
  [[nodiscard]] std::uint32_t variant() const { return hue_shade_variant >> 16; }
};
static_assert(sizeof(PackedSprite) == 32);

/// One tick's piece of a flat trail, from position - motion to position.
struct Stroke {
  glm::vec2 position{0};
  std::uint32_t motion_xy = 0, light_hue_width = 0;

  Stroke() = default;
  /// `light` is the line's linear brightness when fresh; `width` is a share, 0 to 1, of View::stroke_width.
  Stroke(glm::vec2 end, glm::vec2 motion, float light, float hue, float width = 1)
      : position(end),
        motion_xy(to_half(motion.x) | to_half(motion.y) << 16),
        light_hue_width(to_half(std::max(light, 0.0f)) | to_byte(hue) << 16 | to_byte(width) << 24) {}
  /// A full-width stroke with an RGB colour. Red and green replace the hue and the width, blue replaces the light's low
  /// byte, and the light's sign bit marks this layout.
  Stroke(glm::vec2 end, glm::vec2 motion, float light, Colour colour) : Stroke(end, motion, 0.0f, 0.0f) {
    light_hue_width =
        (colour.rgb & 0xffff00) << 8 | kOwnColour | ((to_half(light) + 0x80) & 0x7f00) | (colour.rgb & 255);
  }
  static constexpr std::uint32_t kOwnColour = 0x8000;

  [[nodiscard]] bool has_colour() const { return (light_hue_width & kOwnColour) != 0; }
  [[nodiscard]] Colour colour() const { return {(light_hue_width >> 8 & 0xffff00) | (light_hue_width & 255)}; }

  /// For a stroke with no colour of its own.
  [[nodiscard]] std::uint32_t hue_byte() const { return light_hue_width >> 16 & 255; }
  [[nodiscard]] float width() const { return has_colour() ? 1 : from_byte(light_hue_width >> 24); }
  [[nodiscard]] float light() const { return from_half(light_hue_width & (has_colour() ? 0x7f00 : 0x7fff)); }
  [[nodiscard]] glm::vec2 motion() const { return {from_half(motion_xy), from_half(motion_xy >> 16)}; }
};
static_assert(sizeof(Stroke) == 16);

/// A square of the stage, View::wipe_side across, in which the flat trails fade faster during one tick.
struct Wipe {
  glm::vec2 top_left{0};
  std::uint32_t top = 0, bottom = 0;

  Wipe() = default;
  /// Each pair is the extra fading at the left and right corners, in factors of e.
  Wipe(glm::vec2 corner, glm::vec2 top_fades, glm::vec2 bottom_fades)
      : top_left(corner),
        top(to_half(top_fades.x) | to_half(top_fades.y) << 16),
        bottom(to_half(bottom_fades.x) | to_half(bottom_fades.y) << 16) {}
};
static_assert(sizeof(Wipe) == 16);

}  // namespace whorl
