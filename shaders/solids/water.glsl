// The far side of the ball, seen through the water: night above, and a glow behind the middle.
// Constants: the glow's strength, and that of a lamp in the base.
vec4 shade() {
  vec3 sight = normalize(v_world - u_eye);
  vec3 nearest = as_seen(v_own - sight * dot(v_own, sight));
  vec2 from_glow = (nearest.xy - vec2(-0.1, -0.32)) * vec2(0.85, 1.15);
  float glow = exp(-2.6 * dot(from_glow, from_glow));
#ifdef INK
  return vec4(mix(vec3(0.05, 0.15, 0.42), vec3(0.5, 0.75, 1.15), glow) * u_constants.x, 1.0);
#else
  vec3 deep = night() * night();
  vec3 water = mix(deep, night(), 0.4) * 0.02 + mix(deep, tint(0.3), 0.25) * 0.2 * glow;
  float lamp = exp(-5.5 * length((nearest.xy - vec2(0.0, -0.85)) * vec2(0.7, 1.0)));
  return vec4(water * u_constants.x + kLamplight * (1.1 * lamp * u_constants.y), 1.0);
#endif
}
