// A mossy rock in a river, seen from above, with its shadow and a line of foam. v_variant picks its shape, and the
// sprite's radius is u_constants.x times the rock's.

// Folded sine waves, each turned from the last: rough enough for stone.
float roughness(vec2 at) {
  float sum = 0.0;
  float height = 0.5;
  at += float(v_variant) * 7.3;
  for (int octave = 0; octave < 5; ++octave) {
    sum += height * sin(at.x + 1.3 * sin(at.y));
    at = mat2(1.6, 1.3, -1.3, 1.6) * at + 1.7;
    height *= 0.55;
  }
  return sum;
}

vec4 shade() {
  const vec2 kLight = vec2(-0.66, -0.75);
  vec2 at = v_screen * u_constants.x;
  float rough = roughness(2.6 * at);
  float distance = length(at) * (1.0 + 0.09 * roughness(1.7 * at / max(length(at), 1e-6)));
  float covered = smoothstep(-v_pixel, v_pixel, (1.0 - distance) / u_constants.x);

  float dome = 0.7 * dot(at, kLight) + 0.7 * sqrt(max(1.0 - distance * distance, 0.0));
  float lit = max(dome + 0.6 * (rough - roughness(2.6 * at + 0.12 * kLight)), 0.0);
  float moss = smoothstep(0.0, 0.5, roughness(3.1 * at + 9.0) + 0.35 - 0.6 * distance);
  vec3 colour = mix(vec3(0.13, 0.135, 0.14), vec3(0.06, 0.11, 0.02), moss) * (0.1 + lit * lit);
  // It is dark where it is wet.
  colour *= 1.0 - 0.55 * smoothstep(0.8, 1.0, distance);

  float shadow = 0.7 * (1.0 - smoothstep(0.9, 1.15, length(at + 0.13 * kLight)));
  float foam = (1.0 - smoothstep(0.98, 1.1, distance)) * max(0.15 + 0.7 * rough, 0.0);
  return mix(vec4(vec3(0.2, 0.36, 0.38) * foam, shadow), vec4(colour, 1.0), covered);
}
