// A fierce point of light with a wide halo, which falls to nothing at its radius.
vec4 shade() {
  float squared = dot(v_local, v_local);
  float inside = max(1.0 - squared, 0.0);
  float light = inside * inside / (1.0 + 40.0 * squared);
  return vec4(mix(v_colour, vec3(1.0, 0.85, 0.6), light), 1.0) * light;
}
