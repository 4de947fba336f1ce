// A pile of light can overflow a half float. A card then stores infinity, which turns to NaN when it is multiplied by 0.
// So light is read through this, which gives the largest half float for both. min() is undefined for NaN.
vec4 finite(vec4 light) {
  return mix(light, vec4(65504.0), greaterThan(floatBitsToUint(light) & 0x7fffffffu, uvec4(0x477fe000u)));
}
