// A quad from one sprite of the shape "ribbon" to the next. Neighbours share an edge, so a ribbon has no joints.
#include "marks.glsl"

// In pixels: the distance from the middle, half the width, and the reach of the soft edge.
out vec3 v_across;
out vec4 v_light;

void main() {
  vec2 corner = quad_corner();
  int first = mark_index();
  bool joined = first < u_last && mark_texel(2 * first + 1).w >> 16 == 1u;
  Sprite point = fetch_sprite(min(first + int(corner.x), u_last));

  float radius = point.radius * u_pixels_per_unit;
  float edge = 0.9 + point.shade * radius;
  v_across = vec3((corner.y * 2.0 - 1.0) * (radius + edge), radius, edge);
  v_light = vec4(colour_of(point.hue), point.alpha);
  vec3 aside = vec3(-sin(point.angle), cos(point.angle), 0.0) * (v_across.x / u_pixels_per_unit);
  gl_Position = joined ? u_world_to_clip * vec4(point.position - point.motion * (1.0 - u_blend) + aside, 1.0) : kNowhere;
}
