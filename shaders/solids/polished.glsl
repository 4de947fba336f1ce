// Lacquered wood, or metal where paint.a is 1. glow is the light that spills from the globe.
// Constants: for a reflection in a table, the table's height and 1.
vec4 shade() {
  vec3 normal = unit(v_normal);
  vec3 sight = normalize(v_world - u_eye);
  vec3 seen = as_seen(normal);
  float metal = clamp(v_paint.a, 0.0, 1.0);

  // Growth rings about a trunk that lies on its side.
  float ring = length(vec2(v_own.y + 1.9 + 0.03 * sin(4.0 * v_own.x + 3.0 * v_own.z), 0.22 * v_own.z + 0.1 * v_own.x));
  float grain = 0.5 * sin(130.0 * ring + 2.0 * sin(47.0 * ring)) + 0.3 * sin(310.0 * ring + 5.0 * v_own.x);
  vec3 colour = v_paint.rgb * (1.0 + 0.4 * grain * (1.0 - metal));

  vec3 diffuse = vec3(0.8, 0.85, 1.0) * max(dot(seen, vec3(-0.5, 0.55, 0.67)), 0.0) * 0.5 +
                 kLamplight * max(dot(seen, vec3(0.9, 0.2, 0.1)), 0.0) * 0.5 + 0.04 + v_glow;
#ifdef INK
  diffuse += 0.8;
#endif
  vec3 mirrored = room(as_seen(reflect(sight, normal)), 0.22);
  vec3 wood = colour * diffuse + mirrored * 0.45 * min(fresnel(0.035, -dot(sight, normal)), 0.2);
  vec4 light = vec4(mix(wood, colour * (0.3 * mirrored + 0.4 * diffuse), metal), 1.0);

  float depth = max(1.0 - 2.2 * (u_constants.x - v_world.y), 0.0);
  return u_constants.y > 0.0 ? light * (0.45 * depth * depth * depth) : light;
}
