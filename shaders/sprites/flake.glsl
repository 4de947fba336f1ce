// A six-armed snow crystal that tumbles. v_shade is how far it has rolled, in turns. The variant's low byte is how much
// lamplight it catches, and its high byte picks the arms. Constants: the glint.
vec4 shade() {
  float facing = cos(6.2831853 * v_shade);
  vec2 at = abs(vec2(v_local.x / (0.4 + 0.6 * abs(facing)), v_local.y));
  float radius = length(at);
  // Two mirrors fold all twelve halves of the arms onto one, along x.
  at -= 2.0 * max(dot(at, vec2(-0.8660254, 0.5)), 0.0) * vec2(-0.8660254, 0.5);
  at -= 2.0 * max(dot(at, vec2(-0.5, 0.8660254)), 0.0) * vec2(-0.5, 0.8660254);
  at.y = abs(at.y);
  float fork = 0.3 + float(int(v_variant >> 8)) * (0.3 / 255.0);
  float arm = at.y - 0.11 * (1.15 - at.x);
  float twig = max(abs(0.5 * at.y - 0.866 * (at.x - fork)) - 0.05, at.y - 0.27);
  float crystal = clamp(0.5 - max(min(min(arm, twig), at.x - 0.2), radius - 1.0) / (1.3 * v_pixel), 0.0, 1.0);
  // Arms finer than a pixel would only shimmer, so a small flake is a soft speck.
  float speck = max(1.0 - radius * radius, 0.0);
  float cover = mix(crystal, speck * speck, smoothstep(0.18, 0.4, v_pixel));

  float glint = max(10.0 * facing - 9.0, 0.0);
  vec3 lamplight = vec3(1.0, 0.55, 0.2) * (float(int(v_variant & 255u)) / 128.0);
  return vec4((v_colour * (1.15 + u_constants.x * glint * glint) + lamplight), 1.0) * cover;
}
