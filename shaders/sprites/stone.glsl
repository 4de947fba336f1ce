// An obstacle: a dark, polished pebble, lit from the top left, whose rim catches the colour of the flow.
vec4 shade() {
  float distance = length(v_screen);
  vec3 normal = vec3(v_screen, sqrt(max(1.0 - distance * distance, 0.0)));
  float lit = max(dot(normal, vec3(-0.48, -0.6, 0.64)), 0.0);
  float rim = pow(1.0 - normal.z, 3.0);
  vec3 colour = mix(vec3(0.5), palette(0.35), 0.5) * (0.008 + 0.075 * lit * lit);
  colour += palette(0.85) * 0.1 * pow(lit, 28.0) + palette(0.55) * rim * (0.22 - 0.16 * dot(v_screen, vec2(0.6, 0.8)));
  return vec4(colour, 1.0) * smoothstep(-v_pixel, v_pixel, 1.0 - distance);
}
