// The plane as a landscape, with rivers and lakes. The normal is `up` less the slope.
// paint, in cells of the mesh: the offset from the middle of the nearest river, its half width, and the distance to
// it, which is -1 on the block's sides. glow: a lake's depth, the sunlight, and the land's local rise.
// Constants: the light, the sun's height, the sea's level, and one over the summit's height above that.
#include "view.glsl"

const vec3 kSunlight = vec3(3.4, 2.5, 1.6);
const vec3 kSkylight = vec3(0.17, 0.27, 0.48);

float fall(float from, float to, float at) { return smoothstep(0.0, 1.0, (to - at) / (to - from)); }

float lattice(ivec2 corner) {
  uint bits = uint(corner.x) * 0x7feb352du ^ uint(corner.y) * 0x846ca68bu;
  return float(((bits ^ bits >> 15) * 0x9e3779b9u) >> 8) / 8388608.0 - 1.0;
}

// Value noise and its slope. It fades out where a pixel could not show it, which `at_centre`, the same place from the
// pixel's centre, tells.
vec3 grain(vec2 at, vec2 at_centre) {
  ivec2 cell = ivec2(floor(at)) + 4096;
  vec2 f = fract(at);
  vec2 s = f * f * (3.0 - 2.0 * f);
  float a = lattice(cell), b = lattice(cell + ivec2(1, 0)), c = lattice(cell + ivec2(0, 1)), d = lattice(cell + 1);
  vec2 slope = (vec2(b - a, c - a) + (a - b - c + d) * s.yx) * 6.0 * f * (1.0 - f);
  return vec3(mix(mix(a, b, s.x), mix(c, d, s.x), s.y), slope) * fall(0.6, 1.5, length(fwidth(at_centre)));
}

vec3 grain_on_ground(vec2 scale) { return grain(v_own.xz * scale, v_own_at_centre.xz * scale); }

// With an edge a pixel wide.
float lake_cover() { return clamp(v_glow.x / max(fwidth(v_glow_at_centre.x), 1e-7) + 0.5, 0.0, 1.0); }

float river_cover() {
  float distance = length(v_paint.xy);
  vec2 across = v_paint.xy / max(distance, 1e-6);
  vec2 per_x = dFdx(v_paint_at_centre.xy), per_y = dFdy(v_paint_at_centre.xy);
  float pixel = clamp(length(vec2(dot(per_x, across), dot(per_y, across))), 0.02, 1.0);
  vec2 sides = clamp((v_paint.z + vec2(-distance, distance)) / pixel + 0.5, 0.0, 1.0);
  // The offset also crosses zero half way between two rivers. It decreases there, which tells that from a river.
  vec2 place_at_centre = vec2(v_own_at_centre.x, -v_own_at_centre.z);
  float onward = dot(per_x, dFdx(place_at_centre)) + dot(per_y, dFdy(place_at_centre));
  return (sides.x + sides.y - 1.0) * fall(0.7, 1.0, v_paint.w - v_paint.z + (onward < 0.0 ? 0.7 : 0.0));
}

vec3 ground(vec3 to_sun, float shore) {
  const mat2 kTurn = mat2(0.8, 0.6, -0.6, 0.8);
  vec3 patches = grain_on_ground(vec2(31.0));
  vec3 crags = grain(kTurn * v_own.xz * 130.0 + 2.0 * v_normal.xz, kTurn * v_own_at_centre.xz * 130.0);
  // Folded at zero, its slopes meet in sharp crests.
  crags = vec3(0.5 - 1.4 * abs(crags.x), -sign(crags.x) * crags.yz);
  // The height keeps this from smearing down steep slopes.
  vec3 trees = grain(v_own.xz * kTurn * 640.0 + v_own.y * vec2(260.0, -420.0),
                     v_own_at_centre.xz * kTurn * 640.0 + v_own_at_centre.y * vec2(260.0, -420.0));
  float altitude = (v_own.y - u_constants.z) * u_constants.w + 0.035 * patches.x + 0.015 * crags.x;
  float steep = length(v_normal.xz) + 0.1 * crags.x;
  float proud = clamp(0.25 * v_glow.z, -1.0, 1.0);

  float rock = smoothstep(0.95, 1.25, 0.55 * steep + 1.15 * altitude + 0.2 * proud);
  float snow = smoothstep(0.74, 0.78, altitude - 0.07 * proud - 0.12 * max(steep - 0.6, 0.0) + 0.02 * (trees.x + crags.x));
  float forest = smoothstep(0.02, 0.09, min(steep - 0.16, 0.5 - altitude - 0.25 * proud) + 0.12 * patches.x + 0.09 * trees.x);
  vec3 grass = mix(vec3(0.07, 0.13, 0.03), vec3(0.15, 0.135, 0.055), smoothstep(0.2, 0.65, altitude + 0.12 * patches.x));
  vec3 colour = mix(grass * (1.0 + 0.12 * crags.x), vec3(0.018, 0.055, 0.022) * (1.0 + 0.5 * trees.x), forest);
  colour = mix(colour, vec3(0.135, 0.125, 0.11) * (1.0 + 0.25 * crags.x + 0.2 * trees.x), rock);
  colour = mix(colour, vec3(0.33, 0.28, 0.18), shore);
  colour = mix(colour, vec3(0.82, 0.85, 0.9), snow);

  vec2 rough = (crags.yz * kTurn * (0.025 + 0.25 * rock) + kTurn * trees.yz * (0.03 + 0.25 * forest + 0.12 * rock)) * (1.0 - 0.5 * snow);
  vec3 normal = unit(v_normal - vec3(rough.x, 0.0, rough.y));
  return colour * (kSunlight * max(dot(normal, to_sun), 0.0) * v_glow.y + kSkylight * normal.y * (1.0 + 0.5 * proud));
}

// Shallow water shows its bed, and all water mirrors the sky.
vec3 water(vec3 to_sun, vec3 sight, float depth) {
  vec2 ripples = grain_on_ground(vec2(260.0, 620.0)).yz * (0.6 + 0.5 * grain_on_ground(vec2(14.0, 30.0)).x);
  vec3 mirrored = reflect(sight, normalize(vec3(0.01 * ripples.x, 1.0, 0.02 * ripples.y)));
  vec3 body = mix(vec3(0.001, 0.018, 0.05), vec3(0.014, 0.13, 0.1), exp(-depth));
  float sunward = dot(mirrored, to_sun);
  vec2 overhead = (v_own.xz + mirrored.xz / max(mirrored.y, 0.1) * 0.12) * vec2(9.0, 13.0);
  vec2 at_centre = v_own_at_centre.xz * vec2(9.0, 13.0);
  float cloud = smoothstep(-0.1, 1.1, grain(overhead, at_centre).x + 0.5 * grain(2.3 * overhead.yx, 2.3 * at_centre.yx).x);
  vec3 sky = mix(vec3(0.12, 0.42, 0.9), vec3(1.3, 1.35, 1.4), 0.6 * cloud);
  return body * (kSunlight.g * 0.4 * v_glow.y + 2.0 * kSkylight) + sky * fresnel(0.1, mirrored.y) +
         kSunlight * v_glow.y * (0.08 * pow(max(sunward, 0.0), 10.0) + 1.5 * pow(max(sunward, 0.0), 200.0));
}

vec4 shade() {
  vec3 to_sun = vec3(-0.894, 0.0, -0.447) * cos(u_constants.y) + vec3(0.0, sin(u_constants.y), 0.0);
  vec3 sight = normalize(v_world - u_eye);
  float lake = lake_cover(), river = river_cover();
  float bank = fall(0.0, 0.35 * v_paint.z + 0.01, v_paint.w - v_paint.z) * smoothstep(0.2, 0.6, v_paint.z);
  float shore = max(smoothstep(-0.009, 0.0, v_glow.x), 0.7 * bank);
  float depth = max(22.0 * v_glow.x, 0.5 * max(v_paint.z - v_paint.w, 0.0) * fall(0.0, 0.02, v_glow.x));
  // A steep stream runs white.
  vec3 foam = (kSunlight * 0.25 * v_glow.y + 1.2 * kSkylight) * smoothstep(0.3, 1.2, length(v_normal.xz)) * (1.0 - lake) * fall(0.3, 1.2, v_paint.z);
  vec3 light = mix(ground(to_sun, shore), water(to_sun, sight, depth) + 0.6 * foam, max(lake, river));
  // The air veils what lies beyond the middle.
  float beyond = distance(v_world, u_eye) - length(u_eye);
  light = mix(light, vec3(0.3, 0.4, 0.56), 0.3 * smoothstep(-0.15, 0.9, beyond));
  vec3 wall = vec3(0.09, 0.06, 0.04) * (1.0 + 0.25 * sin(v_own.y * 600.0)) * (0.3 + max(dot(v_normal, to_sun), 0.0));
  return vec4((v_paint.w < -0.5 ? wall : light) * u_constants.x, 1.0);
}
