#include "finite.glsl"

uniform sampler2D u_source;
uniform vec4 u_part;  // Its corner and its size, as shares of the source.
in vec2 v_uv;
out vec4 o_colour;

void main() { o_colour = finite(textureLod(u_source, u_part.xy + v_uv * u_part.zw, 0.0)); }
