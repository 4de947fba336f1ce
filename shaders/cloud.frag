// A dome that noise eats into: billows while it is new, and wisps as it ages. The noise is that of modes/smoke/cloud.h.
uniform sampler2D u_texture;
in vec2 v_local, v_patch;
flat in vec3 v_surface;
flat in float v_alpha, v_height, v_wispy, v_heat, v_level;
out vec4 o_colour;

void main() {
  vec2 noise = textureLod(u_texture, v_patch, v_level).rg - 0.5;
  float dome = max(1.0 - dot(v_local, v_local), 0.0);
  float bump = noise.r * (1.0 - 0.5 * v_wispy) + noise.g * (0.3 + 0.6 * v_wispy);
  float cover = smoothstep(0.0, 1.0, (dome + 1.8 * bump * min(3.0 * dome, 1.0) - 0.12) / mix(0.68, 1.28, v_wispy));
  vec3 own = vec3(v_height * (0.45 * dome + 0.4 * noise.r), 0.0, v_heat * (4.0 * noise.g - 3.0));
  o_colour = vec4(v_surface + own, 1.0) * (cover * v_alpha);
}
