uniform sampler2D u_texture;
uniform float u_is_font;  // The font has only its coverage, in the red channel.
in vec2 v_uv;
in vec4 v_colour;
out vec4 o_colour;

void main() {
  vec4 texel = texture(u_texture, v_uv);
  vec4 colour = v_colour * mix(texel, vec4(1.0, 1.0, 1.0, texel.r), u_is_font);
  o_colour = vec4(colour.rgb * colour.a, colour.a);
}
