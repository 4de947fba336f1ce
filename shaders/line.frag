#include "deposit.glsl"

in vec2 v_place;
in float v_alpha;
flat in vec3 v_colour;
flat in vec2 v_extent;
out vec4 o_colour;

const float kEdge = 0.9;

void main() {
  // Coverage along the line and across it: its rectangle, filtered over a pixel. So the pieces of a trail add up to an
  // even line however short they are, and a line thinner than a pixel is dimmer, not broken.
  vec2 ends = clamp(v_place.x + 0.5 - vec2(0.0, v_extent.x), 0.0, 1.0);
  vec2 sides = smoothstep(-kEdge, kEdge, v_place.y + vec2(v_extent.y, -v_extent.y));
  o_colour = deposit(vec4(v_colour, 1.0) * ((ends.x - ends.y) * (sides.x - sides.y)), v_alpha);
}
