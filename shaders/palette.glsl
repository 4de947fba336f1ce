uniform sampler2D u_palette;

vec3 palette(float along) { return texelFetch(u_palette, ivec2(clamp(along, 0.0, 1.0) * 255.0 + 0.5, 0), 0).rgb; }
