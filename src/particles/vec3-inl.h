// Vectors of three SIMD lanes each, for kernels over Movers. Include it after core/simd-inl.h.
#if defined(WHORL_PARTICLES_VEC3_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_PARTICLES_VEC3_INL_H
#undef WHORL_PARTICLES_VEC3_INL_H
#else
#define WHORL_PARTICLES_VEC3_INL_H
#endif

#include <array>
#include <glm/vec3.hpp>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {

/// With `kDeep` false nothing that is stored depends on z, so the compiler drops all work on it.
template <bool kDeep>
struct Vectors {
  Floats x, y, z;

  static HWY_INLINE Vectors all(glm::vec3 v) { return {splat(v.x), splat(v.y), splat(v.z)}; }
  static HWY_INLINE Vectors at(const std::array<float*, 3>& from, std::size_t i) {
    return {load(from[0] + i), load(from[1] + i), kDeep ? load(from[2] + i) : splat(0)};
  }
  HWY_INLINE void put(const std::array<float*, 3>& to, std::size_t i) const {
    store(x, to[0] + i);
    store(y, to[1] + i);
    if constexpr (kDeep) store(z, to[2] + i);
  }

  HWY_INLINE Vectors operator+(Vectors b) const { return {x + b.x, y + b.y, z + b.z}; }
  HWY_INLINE Vectors operator-(Vectors b) const { return {x - b.x, y - b.y, z - b.z}; }
  HWY_INLINE Vectors operator*(Floats k) const { return {x * k, y * k, z * k}; }
  [[nodiscard]] HWY_INLINE Floats dot(Vectors b) const {
    return kDeep ? x * b.x + y * b.y + z * b.z : x * b.x + y * b.y;
  }
  /// v + ω × r, where this is ω. On a flat stage ω lies along z.
  [[nodiscard]] HWY_INLINE Vectors turn(Vectors r, Vectors v) const {
    if constexpr (kDeep) return {v.x + (y * r.z - z * r.y), v.y + (z * r.x - x * r.z), v.z + (x * r.y - y * r.x)};
    return {v.x - z * r.y, v.y + z * r.x, v.z};
  }
  [[nodiscard]] HWY_INLINE Vectors flushed() const { return {flush_tiny(x), flush_tiny(y), flush_tiny(z)}; }
};

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
