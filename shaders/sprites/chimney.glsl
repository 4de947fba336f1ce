// A tapering stack with a lip and painted bands. v_shade is the half-width of its mouth, and u_constants.x is how far to
// the right the light stands.
vec4 shade() {
  float mouth = max(v_shade, 1.0 / 255.0);
  float down = max(v_screen.y + 1.0, 0.0) / mouth;
  float lip = 1.0 - smoothstep(0.45, 0.55, down);
  float half_width = mouth * (0.9 + 0.022 * down + 0.12 * lip);
  float across = clamp(v_screen.x / half_width, -1.0, 1.0);
  float lit = max(across * u_constants.x + 0.35 * sqrt(max(1.0 - across * across, 0.0)), 0.0);
  float band = step(down, 7.0) * smoothstep(0.42, 0.58, abs(fract(down / 3.0) * 2.0 - 1.0));
  vec3 colour = palette(0.15) * 0.03 + palette(0.8) * lit * lit * (0.07 + 0.16 * band) / (1.0 + 0.08 * down);
  vec2 inside = smoothstep(-v_pixel, v_pixel, vec2(half_width - abs(v_screen.x), v_screen.y + 1.0));
  return vec4(colour, 1.0) * (inside.x * inside.y);
}
