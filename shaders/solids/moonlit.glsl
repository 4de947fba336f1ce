// Baked lighting, from a white moon. paint.a is the moon's share of it; the rest is the sky's.
// Constants: the moonlight's strength, and the lamps'.
vec4 shade() {
#ifdef INK
  vec3 light = 2.2 * mix(night(), vec3(1.0), 0.35 + 0.65 * v_paint.a);
#else
  vec3 light = mix(0.01 + night(), mix(night(), tint(0.6), 0.8), v_paint.a);
#endif
  return vec4(v_paint.rgb * light * 0.8 * u_constants.x + v_glow * u_constants.y, 1.0);
}
