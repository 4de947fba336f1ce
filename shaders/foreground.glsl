// The frame's linear, premultiplied light: trails, then the soft layers, then the sharp ones.
uniform sampler2D u_trails, u_more_trails, u_soft, u_sharp;
uniform vec2 u_trail_weights;
uniform float u_exposure;

// A buffer of the target's own size needs no filtering, which in software is most of the cost of reading it.
#define OWN_TEXEL(buffer) texelFetch(buffer, ivec2(gl_FragCoord.xy), 0)
#ifdef TRAILS_FIT
#define TRAILS_AT(buffer, uv) OWN_TEXEL(buffer)
#else
#define TRAILS_AT(buffer, uv) textureLod(buffer, uv, 0.0)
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
  // Alpha is how many times over the trails have laid their colour. Of a, they show a / (1 + a⁴)^¼, which is under 1.
  float squared = light.a * light.a * u_exposure * u_exposure;
  light.rgb *= pow(max(1.0 + squared * squared, 1.0), -0.25);
#endif
  light.a = 0.0;
#endif
#endif
#ifdef SOFT
  vec4 soft = textureLod(u_soft, uv, 0.0);
#ifdef ONLY_FIRE
  soft.rgb *= 2.0 * smoothstep(0.25, 0.8, soft.r - soft.b);
#endif
  light = over(soft, light);
#endif
#if defined(SHARP) && defined(SHARP_FITS)
  light = over(OWN_TEXEL(u_sharp), light);
#elif defined(SHARP)
  light = over(textureLod(u_sharp, uv, 0.0), light);
#endif
  // A pile of light can overflow a half float.
  return clamp(light, 0.0, 1e3);
}
