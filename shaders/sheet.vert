#include "view.glsl"

uniform vec3 u_corner, u_across, u_down;
out vec2 v_uv;

void main() {
  v_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = u_world_to_clip * vec4(u_corner + u_across * v_uv.x + u_down * v_uv.y, 1.0);
}
