// How a mark's premultiplied colour and its alpha become what is blended into the target.
uniform float u_gain;
uniform float u_exposure;

vec4 deposit(vec4 mark, float alpha) {
#if defined(STAINS)
  float density = mark.a * alpha * u_exposure;
  mark *= alpha * u_exposure / (1.0 + density);
#elif defined(COVERS)
  mark *= min(alpha, 1.0);
#else
  mark *= alpha;
#endif
  return vec4(mark.rgb * u_gain, mark.a);
}
