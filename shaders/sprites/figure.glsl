// One of the square tiles along a shape's longer side; materials/shape_painter.cpp lays them. The texture is the whole
// figure, premultiplied, and the second one is its dissolve map. u_constants is a shader::Figure.
vec4 shade() {
  bool upright = u_constants.w > 0.5;
  vec2 tile = (upright ? v_local.yx : v_local) * 0.5 + 0.5;
  // Along the longer side, and across it.
  vec2 place = vec2((float(v_variant) + tile.x) / u_constants.y, tile.y);
  vec4 texel = texture(u_texture, upright ? place.yx : place);
  if (min(tile.x, tile.y) < 0.0 || max(max(tile.x, tile.y), place.x) >= 1.0) return vec4(0.0);
  vec3 own = texel.rgb / max(texel.a, 1e-3);

  if (u_constants.z > 1.5) {
    // Slate, like a stone. Red is how steep its edge is here, and green how far that faces the light.
    vec3 body = mix(vec3(0.5), palette(0.35), 0.3) * (0.02 + 0.16 * own.g * own.g);
    return vec4(body + mix(palette(0.7), vec3(1.0), 0.25) * own.r * own.r * own.r * (0.25 + 1.5 * own.g), 1.0) * texel.a;
  }
  vec2 in_square = vec2(place.x, (place.y - 0.5) / u_constants.y + 0.5);
  float level = textureLod(u_second_texture, upright ? in_square.yx : in_square, 0.0).r;
  float held = smoothstep(0.0, 1.0, (level - u_constants.x + v_shade) / (0.04 + v_shade));
  return vec4(u_constants.z < 0.5 ? own : palette(own.r), 1.0) * texel.a * held;
}
