// The floor: the top edge of one large sprite, whose radius in stage units is u_constants.x.
vec4 shade() {
  float depth = (v_screen.y + 1.0) * u_constants.x;
  float middle = 1.0 - 0.85 * v_screen.x * v_screen.x;
  vec3 colour = palette(0.6) * middle * (0.05 / (1.0 + depth * 0.12) + 0.1 / (1.0 + depth * depth));
  return vec4(colour, 1.0) * smoothstep(-v_pixel, v_pixel, v_screen.y + 1.0);
}
