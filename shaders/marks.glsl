// Fetches and unpacks the marks of src/core/marks.h, for a vertex shader.
#include "view.glsl"
#include "palette.glsl"

uniform usampler2D u_marks;
uniform int u_first, u_last;
uniform int u_batch;
uniform vec3 u_colour;

const vec4 kNowhere = vec4(2.0, 2.0, 2.0, 1.0);

uvec4 mark_texel(int index) { return texelFetch(u_marks, ivec2(index & 1023, index >> 10), 0); }

int mark_index() { return u_first + gl_InstanceID * u_batch + (gl_VertexID >> 2); }

// Each of x and y is 0 or 1.
vec2 quad_corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1); }

vec2 halves(uint bits) {
  uvec2 pair = uvec2(bits, bits >> 16);
  uvec2 size = pair & 0x7fffu;
  return uintBitsToFloat((pair & 0x8000u) << 16 | ((size << 13) + (112u << 23))) * vec2(notEqual(size, uvec2(0u)));
}

float byte_share(uint bits) { return float(int(bits & 255u)) / 255.0; }

vec3 linear_of(uvec3 levels) { return from_srgb(vec3(ivec3(levels & 255u)) / 255.0); }

vec3 colour_of(float hue) {
#ifdef ONE_COLOUR
  return u_colour;
#else
  return palette(hue);
#endif
}

struct Sprite {
  vec3 position, motion;
  float radius, alpha, angle, turn, hue, shade;
  uint variant;
};

Sprite fetch_sprite(int index) {
  vec4 place = uintBitsToFloat(mark_texel(2 * index));
  uvec4 rest = mark_texel(2 * index + 1);
  vec2 z_alpha = halves(rest.y);
  float angle = float(int(rest.z & 0xffffu)) * (6.2831853 / 65536.0);
  return Sprite(place.xyz, vec3(halves(rest.x), z_alpha.x), place.w, z_alpha.y, angle, halves(rest.z).y,
                byte_share(rest.w), byte_share(rest.w >> 8), rest.w >> 16);
}
