// Dye, from the cells of a DyeSheet (src/core/draw_list.h). u_constants is a shader::Dye.
#include "palette.glsl"

uniform sampler2D u_texture, u_motion, u_colours;
uniform vec4 u_constants;
uniform float u_exposure;
uniform float u_whiteness;  // How white the highlights are. White would shift a brand's hue.
uniform vec2 u_rewind;  // Scales u_motion to the texture offset for a frame between two ticks.
in vec2 v_uv;
out vec4 o_colour;

void main() {
  vec2 uv = v_uv;
#ifdef BETWEEN_TICKS
  uv += (textureLod(u_motion, uv, 0.0).xy * 255.0 - 128.0) * u_rewind;
#endif
  vec4 cell = textureLod(u_texture, uv, 0.0);
  float share = cell.r * cell.r;  // density / (1 + density)
  float density = share / (1.02 - share);
  float facing = 2.0 * cell.b - 1.0;
#ifdef OWN_COLOURS
  vec3 colour = from_srgb(textureLod(u_colours, uv, 0.0).rgb);
#else
  vec3 colour = palette(cell.g);
#endif
  float shine = max(facing, 0.0);
  shine *= shine * shine * u_constants.y;
#if defined(OWN_COLOURS)
  // Dye in a picture's own colours is opaque paint, so that it starts out looking like the picture at any exposure.
  o_colour = vec4(colour * (1.0 + 0.6 * facing) + 0.3 * shine, 1.0) * (1.0 - exp(-4.0 * density));
#ifndef INK
  o_colour.rgb /= u_exposure;
#endif
#elif defined(INK)
  // Beer and Lambert: each layer of ink takes its share of the light that is left. It is darker where it is steep, as
  // a sheet of ink is when seen edge on.
  float absorbed = 1.0 - exp(-density * u_exposure * (1.0 + cell.a * (1.0 - facing)));
  o_colour = vec4(colour * (1.0 + 4.0 * (1.0 - absorbed) + 2.0 * shine), 1.0) * absorbed;
#else
  float hidden = 1.0 - exp(-4.0 * density);
  vec3 lit = colour * (1.0 + 0.85 * facing) + mix(colour, vec3(1.0), u_whiteness) * shine;
  o_colour = mix(vec4(lit * (density * (0.35 + share)), 0.0), vec4(lit, 1.0) * hidden, u_constants.x);
#endif
}
