// A material's file follows this one, and defines shade(): premultiplied linear colour, and coverage.
#include "solids/room.glsl"

// The point in the mesh's own space and in the world, and the rest of its Vertex.
in vec3 v_own, v_world, v_normal, v_glow;
in vec4 v_paint;
uniform vec4 u_constants;
out vec4 o_colour;

vec4 shade();

// At an edge the values run on past the triangle, and can go below zero.
void main() { o_colour = max(shade(), 0.0); }
