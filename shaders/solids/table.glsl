// A pool of light around the base, which fades to nothing. paint.x is the distance from the base's edge.
// Constants: its strength.
vec4 shade() {
  float out_from_base = max(v_paint.x, 0.0);
  float contact = exp(-9.0 * out_from_base);
  float pool = max(1.0 - out_from_base / 1.9, 0.0);
  pool *= pool;
  pool *= pool;
#ifdef INK
  return vec4(0.0, 0.0, 0.0, 0.55 * contact + 0.12 * pool);
#else
  vec3 colour = mix(night(), kLamplight, smoothstep(-0.6, 2.2, dot(v_world, u_right)));
  return vec4(colour * (0.05 * u_constants.x * pool * (1.0 - contact)), 0.5 * contact);
#endif
}
