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
  // The ball gathers the window's light into a caustic on the far side from it.
  vec2 from_focus = vec2(dot(v_world, u_right) - 1.3, 1.5 * (dot(v_world.xz, vec2(-u_right.z, u_right.x)) - 0.1));
  float spread = length(from_focus);
  float caustic = exp(-7.0 * spread) + 0.1 * exp(-22.0 * abs(spread - 0.42)) * smoothstep(-0.4, 0.4, from_focus.x);
  vec3 light = colour * (0.09 * pool) + (kLamplight + 0.15) * (0.4 * caustic);
  return vec4(light * (u_constants.x * (1.0 - contact) * (1.0 - contact)), 0.85 * contact);
#endif
}
