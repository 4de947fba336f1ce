// The glow behind the land, on a disc of radius 1 that faces the eye.
// Constants: its strength, 1 for a planet, and the air's place along the palette.
vec4 shade() {
  float wide = max(1.0 - length(v_own.xy), 0.0);
  vec3 sight = normalize(v_world - u_eye);
  vec3 nearest = u_eye - sight * dot(u_eye, sight);
  float altitude = max(length(nearest) - 1.0, 0.0);
  float sunward = 0.5 + 0.5 * dot(as_seen(nearest).xy, vec2(-0.8, 0.6)) / max(length(nearest), 1e-3);
  sunward *= sunward;
  float air = u_constants.y * (exp(-45.0 * altitude) + 0.06 * exp(-9.0 * altitude)) * (0.03 + sunward * sunward);
  return vec4(tint(u_constants.z) * (0.9 * air + 0.025 * wide * wide * wide) * u_constants.x, 0.0);
}
