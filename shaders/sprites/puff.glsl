// A puff of smoke from the atlas of modes/smoke/cloud.h. v_shade is the light that reaches it, and v_variant holds its
// cell and its relief in four bits each, and then its heat. u_constants.xy points to the light, and .z is 1 for ink.
vec4 shade() {
  vec2 cell = vec2(v_variant & 3u, (v_variant >> 2) & 3u);
  vec4 texel = texture(u_texture, (cell + clamp(v_local * 0.5 + 0.5, 0.0, 1.0)) * 0.25);
  float dome = max(1.0 - dot(v_local, v_local), 0.0);
  texel = mix(vec4(0.5, 0.5, 0.5, dome * dome), texel, float((v_variant >> 4) & 15u) / 15.0);

  // The billows' slopes turn with the puff, as v_local does; the light does not.
  vec2 slope = texel.rg * 2.0 - 1.0;
  vec2 turn = vec2(dot(v_screen, v_local), v_screen.y * v_local.x - v_screen.x * v_local.y) / (dot(v_local, v_local) + 1e-9);
  float facing = dot(vec2(turn.x * slope.x - turn.y * slope.y, turn.y * slope.x + turn.x * slope.y), u_constants.xy);
  float light = (0.12 + 1.5 * v_shade * max(0.75 + 0.8 * facing, 0.1)) * (0.6 + 0.8 * texel.b);
  vec3 colour = v_colour * mix(light, 1.0, u_constants.z);

  // Roughly a black body: red comes first, then green, then blue. The creases stay hottest.
  float heat = float(v_variant >> 8) / 255.0 * max(1.7 - 1.5 * texel.b - 0.5 * facing, 0.0);
  float squared = heat * heat;
  colour = colour / (1.0 + 14.0 * heat) + vec3(2.6, 0.1 + 1.4 * heat, 0.35 * squared) * squared;
  return vec4(colour, 1.0) * texel.a;
}
