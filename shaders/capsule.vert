// A quad around one capsule of a curved trail, as src/render/curves.h packs it.
#include "marks.glsl"

// Pixels along the capsule from its start, and across it from its middle.
out vec2 v_place;
flat out vec3 v_colour;
flat out vec2 v_alphas;  // At its start and its end.
flat out vec3 v_extent;  // Its length, its radius, and 1 if it continues another capsule.

const float kEdge = 0.9;

void main() {
  vec2 corner = quad_corner();
  Sprite capsule = fetch_sprite(mark_index());
  uint look = mark_texel(2 * mark_index() + 1).w;
  v_colour = (look >> 24 & 1u) == 1u ? linear_of(uvec3(look >> 16, look >> 8, look)) : colour_of(capsule.hue);
  v_alphas = vec2(capsule.alpha - capsule.turn, capsule.alpha);

  vec4 from = u_world_to_clip * vec4(capsule.position - capsule.motion, 1.0);
  vec4 to = u_world_to_clip * vec4(capsule.position, 1.0);
  vec2 span = (to.xy / to.w - from.xy / from.w) * 0.5 * u_viewport;
  float pixels = length(span);
  vec2 along = span / max(pixels, 1e-6);

  v_extent = vec3(pixels, capsule.radius * u_pixels_per_unit / to.w, 1.0 - float(look >> 25 & 1u));
  vec2 outward = (corner * 2.0 - 1.0) * (v_extent.y + kEdge);
  v_place = outward + vec2(corner.x * pixels, 0.0);
  vec4 clip = mix(from, to, corner.x);
  clip = vec4(clip.xyz / clip.w, 1.0);
  clip.xy += (along * outward.x + vec2(-along.y, along.x) * outward.y) * 2.0 / u_viewport;
  gl_Position = min(from.w, to.w) > 0.0 && pixels > 1e-4 ? clip : kNowhere;
}
