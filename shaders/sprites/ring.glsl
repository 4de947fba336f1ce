// A circle's outline. v_shade is its width as a share of the radius, and never under a pixel.
vec4 shade() {
  float width = max(v_shade, v_pixel);
  float depth = 1.0 - length(v_local);
  float covered = smoothstep(-v_pixel, v_pixel, depth) - smoothstep(-v_pixel, v_pixel, depth - width);
  return vec4(v_colour, 1.0) * covered;
}
