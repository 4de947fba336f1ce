// A quad around one piece of a line: a stroke of a flat trail, or a sprite of the shape "line".
#include "marks.glsl"

uniform float u_width;
uniform vec2 u_fade;  // A stroke's weight at its start and its end.

// Pixels along the line from its start, and across it from its middle.
out vec2 v_place;
out float v_alpha;
flat out vec3 v_colour;
flat out vec2 v_extent;  // Its length and half its width.

const float kEdge = 0.9;

void main() {
  vec2 corner = quad_corner();
#ifdef STROKES
  uvec4 stroke = mark_texel(mark_index());
  vec3 end = vec3(uintBitsToFloat(stroke.xy), 0.0);
  vec3 motion = vec3(halves(stroke.z), 0.0);
  bool own = (stroke.w & 0x8000u) != 0u;
  float radius = 0.5 * u_width * (own ? 1.0 : byte_share(stroke.w >> 24));
  float grown = u_blend;
  v_alpha = halves(stroke.w & (own ? 0x7f00u : 0x7fffu)).x * mix(u_fade.x, u_fade.y, corner.x);
  v_colour = own ? linear_of(uvec3(stroke.w >> 24, stroke.w >> 16, stroke.w)) : colour_of(byte_share(stroke.w >> 16));
#else
  Sprite line = fetch_sprite(mark_index());
  vec3 end = line.position;
  vec3 motion = line.motion;
  float radius = line.radius;
  float grown = (line.variant & 1u) == 1u ? u_blend : 1.0;
  v_alpha = line.alpha - line.turn * (1.0 - u_blend);
  v_colour = colour_of(line.hue - (mod(line.angle + 3.14159265, 6.2831853) - 3.14159265) * (1.0 - u_blend));
#endif
  vec4 from = u_world_to_clip * vec4(end - motion, 1.0);
  vec4 to = u_world_to_clip * vec4(end - motion * (1.0 - grown), 1.0);
  vec2 span = (to.xy / to.w - from.xy / from.w) * 0.5 * u_viewport;
  float pixels = length(span);
  vec2 along = span / max(pixels, 1e-6);

  v_extent = vec2(pixels, radius * u_pixels_per_unit / to.w);
  vec2 outward = (corner * 2.0 - 1.0) * vec2(0.5, v_extent.y + kEdge);
  v_place = outward + vec2(corner.x * pixels, 0.0);
  vec4 clip = mix(from, to, corner.x);
  // With w = 1 the outputs vary evenly on the screen. Mesa gets `noperspective` wrong where it clips an upright line.
  clip = vec4(clip.xyz / clip.w, 1.0);
  clip.xy += (along * outward.x + vec2(-along.y, along.x) * outward.y) * 2.0 / u_viewport;
  gl_Position = min(from.w, to.w) > 0.0 && pixels > 1e-4 && v_alpha > 0.0 ? clip : kNowhere;
}
