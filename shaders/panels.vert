// A vertex of Dear ImGui's.
layout(location = 0) in vec2 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_colour;
uniform vec2 u_size;  // Of the window, in the same units.
out vec2 v_uv;
out vec4 v_colour;

void main() {
  v_uv = a_uv;
  v_colour = a_colour;
  gl_Position = vec4((a_position / u_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
