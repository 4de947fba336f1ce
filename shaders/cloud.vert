// A puff of a cloud, as modes/smoke/cloud.cpp packs it. u_constants is shader::Cloud of constants.h.
#include "marks.glsl"

uniform vec4 u_constants;
// In 3D: the stage units in one of the world's, and the distance to what the camera looks at.
uniform float u_stage_units, u_focus;
uniform sampler2D u_texture;
// -1 to 1 across the puff, and its patch of the noise.
out vec2 v_local, v_patch;
// What cloud_light.frag reads.
flat out vec3 v_surface;
flat out float v_alpha, v_height, v_wispy, v_heat, v_level;

// In pixels, as in sprite.vert.
const float kSmallestRadius = 1.3;

void main() {
  Sprite sprite = fetch_sprite(mark_index());
  vec3 place = sprite.position - sprite.motion * (1.0 - u_blend);
#ifdef PERSPECTIVE
  vec4 clip = u_world_to_clip * vec4(place, 1.0);
  // The depth is flattened, or each puff's edge would be lit as a steep step.
  float nearness = 0.35 * (u_focus - clip.w) * u_stage_units;
  float size = sprite.radius * u_stage_units;
#else
  vec4 clip = u_world_to_clip * vec4(place.xy, 0.0, 1.0);
  float nearness = place.z;
  float size = sprite.radius;
#endif
  float youth = float((sprite.variant >> 4) & 63u) / 63.0;
  uint turn = mark_texel(2 * mark_index() + 1).z >> 16;
  vec2 stretch = vec2(byte_share(turn), byte_share(turn >> 8)) * 4.0 - 2.0;
  float radius = 1.05 * sprite.radius * u_pixels_per_unit / clip.w;
  float drawn = max(radius, kSmallestRadius);

  v_local = quad_corner() * 2.0 - 1.0;
  // A growing puff takes in more of the noise, so its billows stay fine, and churn.
  float reach = min(0.105 + size * 0.001, 0.25);
  v_patch = 0.26 + 0.16 * vec2(sprite.variant & 3u, (sprite.variant >> 2) & 3u) + v_local * reach;
  // The noise is smooth enough to be read at two texels a pixel.
  v_level = min(log2(max(0.5 * reach * float(textureSize(u_texture, 0).x) / drawn, 1.0)), 5.0);
  v_surface = vec3(nearness, sprite.hue, sprite.shade);
  v_alpha = 0.95 * min(sprite.alpha, 1.0) * radius * radius / (drawn * drawn);
  v_height = size / (0.8 + size / 70.0);
  v_wispy = max(1.0 - smoothstep(0.3, 0.8, youth), 1.0 - u_constants.z);
  v_heat = float(sprite.variant >> 10) / 63.0;

  vec2 offset = mat2(cos(sprite.angle), sin(sprite.angle), -sin(sprite.angle), cos(sprite.angle)) * v_local;
  offset = (offset + stretch * dot(stretch, offset)) * pow(max(1.0 + dot(stretch, stretch), 1.0), -0.4);
  clip.xy += offset * vec2(2.0, -2.0) * drawn / u_viewport * clip.w;
  gl_Position = clip.w > 0.0 ? clip : kNowhere;
}
