// A user's picture, premultiplied by modes/sprite_file.cpp, and tinted by the palette as far as u_constants.x says.
vec4 shade() {
  vec4 texel = texture(u_texture, v_local * 0.5 + 0.5);
  vec2 inside = clamp((1.0 - abs(v_local)) / v_pixel + 0.5, 0.0, 1.0);
  vec3 colour = pow(texel.rgb / max(texel.a, 1e-3), vec3(2.2)) * mix(vec3(1.0), v_colour, u_constants.x);
  return vec4(colour, 1.0) * (texel.a * inside.x * inside.y);
}
