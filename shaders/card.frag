uniform sampler2D u_card;
uniform float u_opacity;
in vec2 v_uv;
out vec4 o_colour;

void main() { o_colour = texture(u_card, vec2(v_uv.x, 1.0 - v_uv.y)) * u_opacity; }
