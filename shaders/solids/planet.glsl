#include "view.glsl"
#include "solids/land.glsl"

vec4 shade() {
  vec3 up = normalize(v_own);
  float sunward = dot(as_seen(up), kSun);
  vec3 light = land(up, smoothstep(-0.15, 0.6, sunward));
#ifndef INK
  // A slanting line of sight passes through more air.
  float slant = 1.0 - max(dot(up, normalize(u_eye - v_world)), 0.0);
  light += tint(0.12) * (u_constants.w * 0.3 * slant * slant * slant * slant * smoothstep(-0.9, 0.8, sunward));
#endif
  return vec4(light, 1.0);
}
