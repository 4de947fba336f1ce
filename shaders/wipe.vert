// A square of the stage in which the flat trails fade faster.
#include "marks.glsl"

uniform float u_side;
out float v_fade;

void main() {
  vec2 corner = quad_corner();
  uvec4 wipe = mark_texel(mark_index());
  vec2 fades = mix(halves(wipe.z), halves(wipe.w), corner.y);
  v_fade = mix(fades.x, fades.y, corner.x) * u_blend;
  gl_Position = u_world_to_clip * vec4(uintBitsToFloat(wipe.xy) + corner * u_side, 0.0, 1.0);
}
