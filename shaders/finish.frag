// From linear light to the picture, as premultiplied sRGB.
#include "foreground.glsl"

uniform sampler2D u_bloom;
uniform float u_bloom_strength;
uniform vec4 u_background;
uniform float u_fade;
uniform float u_levels;  // The picture's highest level: 255 or 65535.
uniform vec3 u_picture;  // Its width and its height, and the first row of this tile.
out vec4 o_colour;

float brightest(vec3 colour) { return max(colour.r, max(colour.g, colour.b)); }

// A toe and a long shoulder on the brightest channel alone, so that dense light keeps its hue. The brightest pales a
// little, as on film.
vec3 tone_map(vec3 light) {
  float peak = brightest(light);
  float gain = (1.2 * peak + 0.55) / (peak * (1.2 * peak + 0.75) + 0.65);
  float mapped = peak * gain;
  float squared = mapped * mapped;
  return mix(light * gain, vec3(mapped), 0.3 * squared * squared * squared);
}

vec3 to_srgb(vec3 linear) {
  return min(12.92 * linear, 1.055 * pow(max(linear, 0.0031308), vec3(1.0 / 2.4)) - 0.055 + max(linear - 1.0, 0.0));
}

// In the true tone, light is shown as it is up to 1. Past that it pales in sRGB, where paling keeps the hue.
vec3 shown(vec3 light) {
#ifdef TRUE_TONE
  float kept = 1.0 / max(brightest(light), 1.0);
  return mix(to_srgb(light * kept), vec3(1.0), 0.45 * (1.0 - kept) * (1.0 - kept));
#else
  return to_srgb(tone_map(light));
#endif
}

// Half a level either way, from the R2 sequence (Roberts 2018).
float dither(vec2 pixel) { return (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5) * (0.98 / u_levels); }

void main() {
  vec2 pixel = gl_FragCoord.xy + vec2(0.0, u_picture.z);
  vec2 uv = pixel / u_picture.xy;
  vec4 light = foreground(uv);
  float coverage = min(light.a, 1.0);
#ifdef INK
  vec3 colour = shown(light.rgb / max(coverage, 1e-4)) * coverage;
#else
#if defined(BLOOM) && defined(TRUE_TONE)
  light.rgb += textureLod(u_bloom, uv, 0.0).rgb * u_bloom_strength * (1.0 - coverage);
#elif defined(BLOOM)
  light.rgb += textureLod(u_bloom, uv, 0.0).rgb * u_bloom_strength;
#endif
  vec3 colour = shown(light.rgb * u_exposure);
#endif
  vec4 front = vec4(colour, max(coverage, brightest(colour))) * u_fade;
  // The dither is under half a level, so empty pixels round to exactly the background.
  o_colour = over(front, u_background) + dither(pixel) * min(front.a * u_levels, 1.0);
}
