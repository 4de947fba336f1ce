// A glass shell full of water, over what has been drawn inside it.
#include "finite.glsl"
#include "view.glsl"
#include "solids/room.glsl"

uniform sampler2D u_behind;
uniform vec2 u_behind_rows;  // Scales and shifts a height in the view to one in u_behind.
uniform vec3 u_centre, u_axis;
uniform vec3 u_ball;  // Inner radius, outer radius, and the height of the foot.
in vec3 v_world;
out vec4 o_colour;

void main() {
  vec3 sight = normalize(v_world - u_eye);
  vec3 from_centre = u_eye - u_centre;
  vec3 nearest = from_centre - sight * dot(from_centre, sight);
  float miss = length(nearest);
  float pixel = max(fwidth(miss), 1e-7);
  float half_chord = sqrt(max(u_ball.y * u_ball.y - miss * miss, 0.0));
  vec3 front = nearest - sight * half_chord;
  vec3 normal = front / u_ball.y;
  float above_foot = dot(front, u_axis) - u_ball.z;
  float cover = clamp((u_ball.y - miss) / pixel + 0.5, 0.0, 1.0) * smoothstep(0.01, 0.05, above_foot) *
                clamp((miss / u_ball.x - 0.56) * 12.0, 0.0, 1.0);

  // A true ball of water would magnify by a third and hide the outer quarter of the scene. This one bends sight lines
  // towards its centre only near the rim, and in the wall itself it mirrors what is next to it.
  float rim = clamp((miss / u_ball.x - 0.62) / 0.38, 0.0, 1.0);
  float wall = clamp((miss - u_ball.x) / max(u_ball.y - u_ball.x, 1e-6), 0.0, 1.0);
  float bend = (0.075 * rim * rim * rim + 0.09 * wall) * cover;
  vec4 clip = u_world_to_clip * vec4(u_centre + nearest * (1.0 - bend), 1.0);
  vec2 seen = clip.xy / max(clip.w, 1e-6) * 0.5 + 0.5;
  vec4 behind = finite(textureLod(u_behind, vec2(seen.x, seen.y * u_behind_rows.x + u_behind_rows.y), 0.0));

  float reflected = fresnel(0.04, half_chord / u_ball.y);
  // The wall's inner face shows as a dark line, with a bright one beside it.
  float seam = max(1.0 - abs(miss - u_ball.x) / (0.007 + pixel), 0.0) * smoothstep(0.05, 0.4, above_foot);
  vec3 mirrored = room(as_seen(reflect(sight, normal)), 4.0 * pixel);
  // Light from the window crosses the ball and gathers in a crescent on the far side.
  float crescent = max(dot(as_seen(nearest).xy, vec2(0.80, -0.25)), 0.0) * rim * rim;
  vec3 sheen = (0.1 + night()) * (0.07 * crescent * crescent * crescent + 0.03 * rim * rim * rim * rim + 0.2 * wall * wall);
  float bright_seam = max(1.0 - abs(miss - u_ball.x + 0.012) / (0.004 + pixel), 0.0) * smoothstep(0.05, 0.4, above_foot);
  float slant = dot(as_seen(nearest).xy, vec2(0.75, -0.66));
  sheen += (0.35 + night()) * (bright_seam * (0.03 + 0.3 * slant * slant * slant * slant));
#ifdef INK
  float edge = min(0.8 * reflected + 0.25 * seam, 1.0);
  vec4 glass = mix(behind, vec4(night() * 0.08, 1.0), edge);
  glass = mix(glass, vec4(vec3(3.0), 1.0), clamp(0.07 * (mirrored.g - 1.5), 0.0, 1.0));
#else
  vec4 glass = vec4(behind.rgb * (1.0 - 0.75 * wall) * (1.0 - 0.5 * seam) + mirrored * reflected * 0.7 + sheen, 1.0);
#endif
  o_colour = mix(behind, glass, cover);

  clip = u_world_to_clip * vec4(u_centre + front, 1.0);
  gl_FragDepth = clip.z / max(clip.w, 1e-6) * 0.5 + 0.5;
}
