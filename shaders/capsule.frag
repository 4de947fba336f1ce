// coverage = c(distance to the capsule's axis) - c(distance to its start)
//   c is a line's profile, as in line.frag. The second term takes away the round end that the capsule before has drawn
//   already. So a chain of capsules adds up to an even line with round joints and ends, however short they are.
#include "deposit.glsl"

in vec2 v_place;
flat in vec3 v_colour;
flat in vec2 v_alphas;
flat in vec3 v_extent;
out vec4 o_colour;

const float kEdge = 0.9;

void main() {
  float nearest = min(max(v_place.x, 0.0), v_extent.x);
  vec2 distances = vec2(length(v_place - vec2(nearest, 0.0)), length(v_place));
  vec2 profiles = smoothstep(-kEdge, kEdge, distances + v_extent.y) - smoothstep(-kEdge, kEdge, distances - v_extent.y);
  float alpha = max(mix(v_alphas.x, v_alphas.y, nearest / v_extent.x), 0.0);
  o_colour = deposit(vec4(v_colour, 1.0) * (profiles.x - profiles.y * v_extent.z), alpha);
}
