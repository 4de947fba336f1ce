// What the planet and the plateau share. paint.x is the height, mostly from -1 to 1, and the normal is `up` less the
// slope. glow holds the cover (0 for the palette, 1 for earth, 2 for lava), the sea's level and the sun's height.
// Constants: the light, the relief, the number of contours, and the haze.
bool molten() { return v_glow.x > 1.5; }

// The sun stands over `level`, the way that is up, on the side of `bearing`.
vec3 sun_over(vec3 level, vec3 bearing) { return level * sin(v_glow.z) + bearing * cos(v_glow.z); }

// How much the level changes from one pixel to the next.
float level_per_pixel() { return 0.5 * fwidth(v_paint_at_centre.x); }

float contour_line(float level) {
  float lines = level * u_constants.z;
  float pixel = max(level_per_pixel() * u_constants.z, 1e-6);
  // Its width follows the picture's, and lines too close to tell apart fade out.
  float width = max(u_viewport.y / 720.0, 1.0);
  float line = clamp(0.5 + 0.5 * width - abs(fract(lines) - 0.5) / pixel, 0.0, 1.0);
  return line * clamp(1.5 - 3.0 * pixel * width, 0.0, 1.0) * min(u_viewport.y / 720.0, 1.0);
}

vec3 rock(float above_sea) {
  vec3 low = mix(vec3(0.05, 0.075, 0.06), vec3(0.42, 0.2, 0.06), smoothstep(0.0, 0.55, above_sea));
  return mix(low, vec3(0.9, 0.8, 0.7), smoothstep(0.55, 1.0, above_sea));
}

vec3 land(vec3 up, vec3 to_sun, float daylight) {
  float level = 0.5 + 0.5 * v_paint.x;
  float line = contour_line(level);
#ifdef INK
  float sun = max(dot(unit(up + (v_normal - up) * u_constants.y), to_sun), 0.0) * daylight;
  vec3 wash = mix(vec3(0.5, 0.68, 0.8), vec3(1.0, 0.8, 0.5), smoothstep(0.15, 0.5, level));
  vec3 paper = mix(wash, vec3(1.0, 0.5, 0.25), smoothstep(0.55, 1.1, level));
  return paper * (0.5 + 5.0 * sun * sun) * u_constants.x * (1.0 - 0.5 * line);
#else
  float depth = v_glow.y - level;
  float wet = clamp(depth / max(level_per_pixel(), 1e-6) + 0.5, 0.0, 1.0) * step(0.5, v_glow.x);
  vec3 normal = unit(up + (v_normal - up) * u_constants.y * (1.0 - 0.9 * wet));
  float sun = max(dot(normal, to_sun), 0.0) * daylight;

  // The palette's pale summits are held back, so that streams still show on them.
  vec3 colour = palette(level * abs(level)) * (1.0 - 0.45 * level);
  vec3 sea = vec3(0.004, 0.02, 0.08) + vec3(0.0, 0.12, 0.16) * exp(-14.0 * max(depth, 0.0));
  if (v_glow.x > 0.5) colour = molten() ? vec3(0.06, 0.055, 0.06) : mix(rock(-depth / max(1.01 - v_glow.y, 0.01)), sea, wet);
  // Melt lights its banks, and water mirrors the sky.
  float heat = exp(9.0 * min(depth, 0.0)) * 0.42 + 0.58 * smoothstep(-0.01, 0.16, depth);
  vec3 own = molten() ? mix(vec3(1.0, 0.03, 0.0), vec3(1.0, 0.4, 0.05), heat * heat) * (3.5 * heat * heat * heat * heat)
                      : sea * (0.12 * wet);

  vec3 halfway = unit(to_sun - normalize(v_world - u_eye));
  float gleam = pow(max(dot(normal, halfway), 0.0), 60.0) * daylight * (0.01 + 0.1 * wet);
  vec3 light = vec3(1.0, 0.86, 0.68) * (0.8 * sun * sun + 0.3 * sun) + tint(0.2) * (0.04 + 0.02 * as_seen(normal).y);
  return (colour * light + vec3(1.0, 0.8, 0.6) * gleam) * u_constants.x + own + tint(level) * line * (0.006 + 0.05 * sun);
#endif
}
