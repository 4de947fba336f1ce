#include "view.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_paint;
layout(location = 3) in vec3 a_glow;
uniform mat4 u_placement;
centroid out vec3 v_own, v_world, v_normal, v_glow;
centroid out vec4 v_paint;
out vec3 v_own_at_centre, v_glow_at_centre;
out vec4 v_paint_at_centre;

void main() {
  v_own = v_own_at_centre = a_position;
  v_world = (u_placement * vec4(a_position, 1.0)).xyz;
  v_normal = mat3(u_placement) * a_normal;
  v_paint = v_paint_at_centre = a_paint;
  v_glow = v_glow_at_centre = a_glow;
  gl_Position = u_world_to_clip * vec4(v_world, 1.0);
}
