// The mean of the foreground over one texel of the bloom's finest level.
#include "foreground.glsl"

uniform vec2 u_texel;
uniform int u_taps;
in vec2 v_uv;
out vec4 o_colour;

void main() {
  vec3 sum = vec3(0.0);
  for (int y = 0; y < u_taps; ++y) {
    for (int x = 0; x < u_taps; ++x) sum += foreground(v_uv + ((vec2(x, y) + 0.5) / float(u_taps) - 0.5) * u_texel).rgb;
  }
  o_colour = vec4(sum / float(u_taps * u_taps), 0.0);
}
