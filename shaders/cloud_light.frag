// Lights the gathered puffs as one body. Each texel holds, times its coverage: how near its surface is, in stage units;
// its hue; and the light that reaches that part of the plume, which is below 0 where it burns.
// u_constants is shader::Cloud of constants.h.
#include "palette.glsl"

uniform sampler2D u_gathered;
uniform vec4 u_constants;
uniform float u_pixels_per_stage_unit;
uniform vec4 u_visible;  // The view's first and last pixel in the buffer.
out vec4 o_colour;

vec4 gathered(vec2 pixel) { return texelFetch(u_gathered, ivec2(min(max(pixel, u_visible.xy), u_visible.zw)), 0); }

// Thin smoke lies flat, so that its outline casts no shadow.
float height_of(vec4 texel) { return texel.r / (texel.a + 0.15) + 12.0 * texel.a; }

// How steeply the surface rises toward the light, summed over ever longer steps. It is below 0 on a lit slope.
float rise_toward_light(vec2 pixel, float height) {
  vec2 toward = vec2(cos(u_constants.x), -sin(u_constants.x));
  float sum = 0.0;
  float reach = 2.5;
  for (int i = 0; i < 4; ++i) {
    vec4 there = gathered(pixel + toward * max(reach * u_pixels_per_stage_unit, 1.0));
    float rise = (height_of(there) - height) / (0.7 * reach + 9.0);
    sum += rise / (1.0 + 0.6 * abs(rise));
    reach *= 2.4;
  }
  return sum;
}

void main() {
  vec2 pixel = gl_FragCoord.xy;
  vec4 here = gathered(pixel);
  if (here.a < 0.004) discard;
  vec3 mean = here.rgb / here.a;
  float rise = rise_toward_light(pixel, height_of(here));
  float light = 0.66 * (0.16 + 0.84 * max(mean.b, 0.0)) * exp(-0.9 * u_constants.y * rise * here.a);
  light /= 1.0 + 0.45 * light;
  vec3 colour = palette(mean.g + (light - 0.5) * u_constants.w);
#ifndef INK
  colour *= 0.06 + 0.8 * light;
#endif

  // Roughly a black body: red comes first, then green, then blue. The creases stay hottest.
  float heat = max(-mean.b, 0.0) * max(0.5 + 0.075 * rise, 0.0) * here.a;
  heat *= 1.45 / (1.0 + 0.4 * heat);
  float squared = heat * heat;
  colour = colour / (1.0 + 14.0 * heat) + vec3(2.6, 0.06 + 0.9 * heat + 0.85 * squared, 0.3 * squared * heat) * squared;
  // The faintest smoke is cut off, so that the plume has an edge and not a haze.
  o_colour = vec4(colour, 1.0) * (1.15 * here.a * here.a / (here.a + 0.15));
}
