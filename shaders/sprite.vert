#include "marks.glsl"

out vec2 v_local, v_screen;
flat out vec3 v_colour;
flat out float v_alpha, v_hue, v_shade, v_angle, v_pixel;
flat out uint v_variant;

// In pixels. A smaller sprite would flicker from pixel to pixel, so it is drawn at this size, and dimmer.
const float kSmallestRadius = 1.3;

void main() {
  Sprite sprite = fetch_sprite(mark_index());
  vec4 clip = u_world_to_clip * vec4(sprite.position - sprite.motion * (1.0 - u_blend), 1.0);
  float radius = sprite.radius * u_pixels_per_unit / clip.w;
  float drawn = max(radius, kSmallestRadius);

  v_alpha = sprite.alpha * (radius * radius) / (drawn * drawn);
#ifdef OWN_COLOURS
  v_colour = linear_of(uvec3(sprite.variant, uvec2(vec2(sprite.shade, sprite.hue) * 255.0 + 0.5)));
#else
  v_colour = colour_of(sprite.hue);
#endif
  v_hue = sprite.hue;
  v_shade = sprite.shade;
  v_variant = sprite.variant;
  v_angle = sprite.angle - sprite.turn * (1.0 - u_blend);
  v_pixel = 1.0 / drawn;
  v_local = (quad_corner() * 2.0 - 1.0) * (1.0 + v_pixel);
  v_screen = mat2(cos(v_angle), sin(v_angle), -sin(v_angle), cos(v_angle)) * v_local;

  clip.xy += v_screen * vec2(2.0, -2.0) * drawn / u_viewport * clip.w;
  gl_Position = clip.w > 0.0 && v_alpha > 0.0 ? clip : kNowhere;
}
