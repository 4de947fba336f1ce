// Three-dimensional vectors, a SIMD register at a time. Like core/simd-inl.h, it is included once for each target.
#if defined(WHORL_PARTICLES_BATCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_PARTICLES_BATCH_INL_H
#undef WHORL_PARTICLES_BATCH_INL_H
#else
#define WHORL_PARTICLES_BATCH_INL_H
#endif

#include "core/simd-inl.h"
#include "particles/batch.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {

struct Floats3 {
  Floats x, y, z;
};

HWY_INLINE Floats3 splat3(glm::vec3 v) { return {splat(v.x), splat(v.y), splat(v.z)}; }
HWY_INLINE Floats3 load3(Vectors from, std::size_t i) {
  return {load(from[0] + i), load(from[1] + i), load(from[2] + i)};
}
HWY_INLINE void store3(Floats3 v, Vectors to, std::size_t i) {
  store(v.x, to[0] + i);
  store(v.y, to[1] + i);
  store(v.z, to[2] + i);
}

HWY_INLINE Floats3 operator+(Floats3 a, Floats3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Floats3 operator-(Floats3 a, Floats3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Floats3 operator*(Floats3 a, Floats scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
HWY_INLINE Floats dot(Floats3 a, Floats3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Floats3 cross(Floats3 a, Floats3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE Floats length(Floats3 v) { return hn::Sqrt(dot(v, v)); }
/// A zero vector stays zero.
HWY_INLINE Floats3 normalised(Floats3 v) { return v * (splat(1) / greater(length(v), splat(1e-18f))); }
HWY_INLINE Floats3 choose(Mask mask, Floats3 yes, Floats3 no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z)};
}

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
