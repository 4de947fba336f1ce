// Both buffers of the flat trails in one.
#include "finite.glsl"

uniform sampler2D u_trails, u_more_trails;
uniform sampler2D u_colours;  // See render/recolouring.h.
uniform vec2 u_trail_weights;
out vec4 o_colour;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 light = finite(texelFetch(u_trails, pixel, 0)) * u_trail_weights.x +
               finite(texelFetch(u_more_trails, pixel, 0)) * u_trail_weights.y;
#ifdef RECOLOURS
  ivec3 cell = ivec3(sqrt(clamp(light.rgb / max(light.a, 1e-9), 0.0, 1.0)) * 31.0 + 0.5);
  light.rgb = texelFetch(u_colours, ivec2(cell.r, cell.g + 32 * cell.b), 0).rgb * light.a;
#endif
  o_colour = min(light, 6e4);
}
