// The lights around the solids. They go round with the camera, so that every view is well lit.
#include "palette.glsl"

uniform vec3 u_eye, u_right, u_up;

const vec3 kLamplight = vec3(1.0, 0.5, 0.15);

// To the right, up, and towards the viewer.
vec3 as_seen(vec3 direction) {
  return vec3(dot(direction, u_right), dot(direction, u_up), dot(direction, cross(u_right, u_up)));
}

// As normalize, but defined for a vector of no length.
vec3 unit(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), 1e-20)); }

// The palette's hue at one place along it, at full brightness. Black has none, and counts as a grey.
vec3 tint(float along) {
  vec3 colour = palette(along) + 1e-6;
  return colour / max(colour.r, max(colour.g, colour.b));
}

// The colour of the night: of shadows, and of the water.
vec3 night() {
#ifdef INK
  return vec3(0.55, 0.68, 1.0);
#else
  return tint(0.0);
#endif
}

// What a mirror shows along a direction as seen: a window high on the left, and a lamp behind on the right.
vec3 room(vec3 d, float blur) {
  const vec3 kWindow = vec3(-0.76, 0.52, -0.39);
  const vec3 kAcross = vec3(-0.457, 0.0, 0.890);
  vec2 pane = vec2(dot(d, kAcross), dot(d, cross(kWindow, kAcross))) / max(dot(d, kWindow), 0.1);
  vec2 inside = smoothstep(-1.0, 1.0, min(vec2(0.2, 0.22) - abs(pane), abs(pane) + 0.5 * blur - 0.016) / max(blur, 1e-6));
  float window = step(0.1, dot(d, kWindow)) * inside.x * inside.y * exp(-6.0 * pane.y - 6.0 * pane.x);
  float lamp = max(dot(d, vec3(0.80, 0.14, -0.583)), 0.0);
  lamp *= lamp;
  lamp *= lamp;
  lamp *= lamp;
  float ceiling = max(0.5 * d.y - 0.35 * d.x + 0.3, 0.06);
  return vec3(0.68, 0.82, 1.0) * (13.0 * window) + kLamplight * (3.0 * lamp * lamp * lamp) +
         (0.15 + night()) * (1.5 * ceiling * ceiling * ceiling);
}

// Schlick 1994.
float fresnel(float head_on, float cosine) {
  float grazing = 1.0 - clamp(cosine, 0.0, 1.0);
  float squared = grazing * grazing;
  return head_on + (1.0 - head_on) * squared * squared * grazing;
}
