// The mean of the foreground over one texel of the bloom's finest level.
#include "foreground.glsl"

uniform vec2 u_texel;
in vec2 v_uv;
out vec4 o_colour;

void main() {
  vec3 sum = vec3(0.0);
  for (int y = 0; y < TAPS; ++y) {
    for (int x = 0; x < TAPS; ++x) sum += foreground(v_uv + ((vec2(x, y) + 0.5) / float(TAPS) - 0.5) * u_texel).rgb;
  }
  o_colour = vec4(sum / float(TAPS * TAPS), 0.0);
}
