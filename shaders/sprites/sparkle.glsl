// A small lamp: a hot core in a halo, with four rays as long as v_shade.
vec4 shade() {
  float squared = dot(v_local, v_local);
  float inside = max(1.0 - squared, 0.0);
  float core = 0.012 + 0.3 * v_pixel * v_pixel;
  vec2 at = abs(v_screen);
  float rays = max(1.0 - min(at.x, at.y) / (0.04 + v_pixel), 0.0) * max(1.0 - max(at.x, at.y), 0.0);
  return vec4(v_colour, 1.0) * (0.012 / (core + squared) * inside * inside + v_shade * rays * rays);
}
