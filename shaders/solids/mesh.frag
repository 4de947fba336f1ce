// A material's file follows this one, and defines shade(): premultiplied linear colour, and coverage.
#include "solids/room.glsl"

// The point in the mesh's own space and in the world, and the rest of its Vertex.
centroid in vec3 v_own, v_world, v_normal, v_glow;
centroid in vec4 v_paint;
// At a triangle's edge those are not taken at the pixel's centre, so their derivatives are wrong. These are for that.
in vec3 v_own_at_centre, v_glow_at_centre;
in vec4 v_paint_at_centre;
uniform vec4 u_constants;
out vec4 o_colour;

vec4 shade();

void main() { o_colour = shade(); }
