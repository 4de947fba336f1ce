// What the planet and the plateau share. paint.x is the height, mostly from -1 to 1, and the normal is `up` less the
// slope. Constants: the light, the relief, the number of contours, and the haze.
const vec3 kSun = vec3(-0.62, 0.55, 0.56);

float contour_line(float level) {
  float lines = level * u_constants.z;
  float pixel = max(fwidth(lines), 1e-6);
  // Its width follows the picture's, and lines too close to tell apart fade out.
  float width = max(u_viewport.y / 720.0, 1.0);
  float line = clamp(0.5 + 0.5 * width - abs(fract(lines) - 0.5) / pixel, 0.0, 1.0);
  return line * clamp(1.5 - 3.0 * pixel * width, 0.0, 1.0) * min(u_viewport.y / 720.0, 1.0);
}

vec3 land(vec3 up, float daylight) {
  float level = 0.5 + 0.5 * v_paint.x;
  vec3 normal = as_seen(normalize(up + (v_normal - up) * u_constants.y));
  float sun = max(dot(normal, kSun), 0.0) * daylight;
  float line = contour_line(level);
#ifdef INK
  vec3 wash = mix(vec3(0.5, 0.68, 0.8), vec3(1.0, 0.8, 0.5), smoothstep(0.15, 0.5, level));
  vec3 paper = mix(wash, vec3(1.0, 0.5, 0.25), smoothstep(0.55, 1.1, level));
  return paper * (0.5 + 5.0 * sun * sun) * u_constants.x * (1.0 - 0.5 * line);
#else
  vec3 colour = palette(level * abs(level));
  vec3 halfway = normalize(kSun - as_seen(normalize(v_world - u_eye)));
  float gleam = pow(max(dot(normal, halfway), 0.0), 40.0) * daylight * clamp(1.0 - 1.6 * level, 0.1, 1.0);
  vec3 light = vec3(1.0, 0.92, 0.8) * (0.8 * sun * sun + 0.2 * sun) + tint(0.1) * (0.05 + 0.03 * normal.y);
  // Pale summits are held back, so that streams still show on them.
  return (colour * light * (1.0 - 0.45 * level) + tint(0.3) * 0.07 * gleam) * u_constants.x +
         tint(level) * line * (0.012 + 0.05 * sun);
#endif
}
