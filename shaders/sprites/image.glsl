// A user's picture, premultiplied by materials/sprite_file.cpp, and tinted by the palette as far as u_constants.x says.
// Its texture is sRGB, so a texel is linear light.
vec4 shade() {
  vec4 texel = texture(u_texture, v_local * 0.5 + 0.5);
  vec2 inside = clamp((1.0 - abs(v_local)) / v_pixel + 0.5, 0.0, 1.0);
  return texel * vec4(mix(vec3(1.0), v_colour, u_constants.x), 1.0) * (inside.x * inside.y);
}
