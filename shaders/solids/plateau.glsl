// The plane, as the top of a block. paint.y is 1 on the block's sides, and paint.z runs from 0 to 1 down them.
#include "view.glsl"
#include "solids/land.glsl"

vec4 shade() {
  float level = 0.5 + 0.5 * v_paint.x;
  const vec3 kUp = vec3(0.0, 1.0, 0.0);
  vec3 to_sun = sun_over(kUp, 0.3 * cross(kUp, u_right) - 0.954 * u_right);
  float facing = 0.3 + 0.7 * max(dot(v_normal, to_sun), 0.0);
  float down = clamp(v_paint.z, 0.0, 1.0);
  float strata = contour_line(level);
#ifdef INK
  vec3 side = vec3(1.0, 0.9, 0.75) * facing * (1.0 - 0.6 * strata);
#else
  vec3 side = (palette(level) * 0.16 * u_constants.x + tint(level) * 0.025 * strata) * facing * (1.0 - 0.8 * down);
#endif
  vec3 top = land(kUp, to_sun, 1.0);
  return vec4(v_paint.y > 0.5 ? side : top, 1.0);
}
