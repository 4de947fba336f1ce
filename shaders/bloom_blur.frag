uniform sampler2D u_source;
uniform vec2 u_offset;
uniform float u_weight;
in vec2 v_uv;
out vec4 o_colour;

vec4 tap(float x, float y) { return textureLod(u_source, v_uv + u_offset * vec2(x, y), 0.0); }

void main() { o_colour = (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)) * (0.25 * u_weight); }
