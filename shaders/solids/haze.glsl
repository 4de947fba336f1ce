// The glow behind the land, on a disc of radius 1 that faces the eye.
// Constants: its strength, 1 for a planet, and the disc's radius in the world.
vec4 shade() {
  float out_from_middle = length(v_own.xy);
  float wide = max(1.0 - out_from_middle, 0.0);
  float altitude = max(out_from_middle * u_constants.z - 1.0, 0.0);
  float sunward = 0.5 + 0.5 * dot(v_own.xy, vec2(-0.75, 0.66)) / max(out_from_middle, 1e-3);
  float air = u_constants.y * exp(-13.0 * altitude) * (0.12 + sunward * sunward);
  return vec4((tint(0.12) * 0.3 * air + tint(0.0) * 0.1 * wide * wide * wide) * u_constants.x, 0.0);
}
