// A point of light that falls smoothly to nothing at its radius.
vec4 shade() {
  float inside = max(1.0 - dot(v_local, v_local), 0.0);
  return vec4(v_colour, 1.0) * (inside * inside);
}
