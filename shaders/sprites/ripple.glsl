// A thin streak of light on water, along the sprite's x.
vec4 shade() {
  float along = max(1.0 - v_local.x * v_local.x, 0.0);
  float width = max(0.05, v_pixel);
  float across = v_local.y / width;
  return vec4(v_colour, 1.0) * (along * along * (0.05 / width * exp(-across * across) + 0.06 * max(1.0 - abs(v_local.y), 0.0)));
}
