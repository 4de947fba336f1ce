// The frame's linear, premultiplied light: trails, then the soft layers, then the sharp ones.
#include "finite.glsl"

uniform sampler2D u_trails, u_more_trails, u_soft, u_sharp;
// A buffer may hold only some rows of the picture. These scale and shift a height in the picture to one in the buffer.
uniform vec2 u_trail_rows, u_soft_rows, u_sharp_rows;
uniform vec2 u_trail_weights;
uniform float u_exposure;

vec4 filtered(sampler2D light, vec2 rows, vec2 uv) {
  return finite(textureLod(light, vec2(uv.x, uv.y * rows.x + rows.y), 0.0));
}

// A buffer of the picture's own resolution needs no filtering, which in software is most of the cost of reading it.
vec4 nearest(sampler2D light, vec2 rows, vec2 uv) {
  return finite(texelFetch(light, ivec2(vec2(uv.x, uv.y * rows.x + rows.y) * vec2(textureSize(light, 0))), 0));
}

#ifdef TRAILS_FIT
#define TRAILS_AT(light, uv) nearest(light, u_trail_rows, uv)
#else
#define TRAILS_AT(light, uv) filtered(light, u_trail_rows, uv)
#endif

vec4 over(vec4 top, vec4 below) { return top + below * (1.0 - top.a); }

vec4 foreground(vec2 uv) {
  vec4 light = vec4(0.0);
#ifdef TRAILS
  light = TRAILS_AT(u_trails, uv) * u_trail_weights.x;
#ifdef MORE_TRAILS
  light += TRAILS_AT(u_more_trails, uv) * u_trail_weights.y;
#endif
#ifdef INK
  // Alpha is the ink's density.
  light *= (1.0 - exp(-light.a * u_exposure)) / max(light.a, 1e-9);
#else
#ifdef TRAILS_SATURATE
  // Alpha is how many times over the trails have laid their colour. Of a, they show a / (1 + a^4)^(1/4), which is under 1.
  float squared = light.a * light.a * u_exposure * u_exposure;
  light.rgb *= pow(max(1.0 + squared * squared, 1.0), -0.25);
#endif
  light.a = 0.0;
#endif
#endif
#ifdef SOFT
  vec4 soft = filtered(u_soft, u_soft_rows, uv);
#ifdef ONLY_FIRE
  soft.rgb *= 2.0 * smoothstep(0.25, 0.8, soft.r - soft.b);
#endif
  light = over(soft, light);
#endif
#if defined(SHARP) && defined(SHARP_FITS)
  light = over(nearest(u_sharp, u_sharp_rows, uv), light);
#elif defined(SHARP)
  light = over(filtered(u_sharp, u_sharp_rows, uv), light);
#endif
  // The bloom adds this up in half floats.
  return clamp(light, 0.0, 1e3);
}
