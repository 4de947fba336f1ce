// A small lamp: a hot core in a halo, with four rays as long as v_shade.
vec4 shade() {
  float squared = dot(v_local, v_local);
  float inside = max(1.0 - squared, 0.0);
  float core = 0.012 + 0.3 * v_pixel * v_pixel;
  vec2 at = abs(v_screen);
  float rays = max(1.0 - min(at.x, at.y) / (0.04 + v_pixel), 0.0) * max(1.0 - max(at.x, at.y), 0.0);
  float heat = core / (core + squared);
  vec3 colour = mix(v_colour, vec3(max(v_colour.r, max(v_colour.g, v_colour.b))), 0.5 * heat * heat);
  return vec4(colour, 1.0) * (0.012 / core * heat * inside * inside + v_shade * rays * rays);
}
