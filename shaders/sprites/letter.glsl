// A letter from the atlas of modes/swirl/letter_atlas.h, whose cell is v_variant. u_constants holds the cells across
// the atlas, 1 for bevelled glass, and 1 for ink.
vec4 shade() {
  uint across = uint(u_constants.x);
  vec2 cell = vec2(v_variant % across, v_variant / across);
  vec4 texel = texture(u_texture, (cell + clamp(v_local * 0.5 + 0.5, 0.0, 1.0)) / u_constants.x);
  // The atlas's edges are three texels wide. Close up, that is narrowed to a pixel.
  float texels_per_pixel = v_pixel * float(textureSize(u_texture, 0).x) / (2.0 * u_constants.x);
  float covered = clamp((texel.a - 0.5) * max(2.5 / texels_per_pixel, 1.0) + 0.5, 0.0, 1.0);
  if (u_constants.y < 0.5 || u_constants.z > 0.5) return vec4(v_colour, 1.0) * covered;

  vec2 slope = mat2(cos(v_angle), sin(v_angle), -sin(v_angle), cos(v_angle)) * (texel.rg * 2.0 - 1.0);
  float lit = dot(slope, vec2(-0.6, -0.8));
  float glint = pow(max(lit, 0.0), 3.0);
  vec3 body = palette(v_hue - 0.28 * v_local.y);
  vec3 colour = body * (0.34 - 0.3 * v_screen.y + 1.1 * dot(slope, slope)) + mix(body, vec3(1.0), 0.7) * (2.5 * glint);
  return vec4(colour, 0.85) * covered;
}
