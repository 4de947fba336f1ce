// SIMD types and maths for kernels. A file named *kernels.cpp includes this after <hwy/foreach_target.h>, which
// compiles it once for each SIMD target. For the same bits on all of them, kernels use no MulAdd, no approximate
// reciprocal and no sum across a target's own number of lanes. On Arm, `Floats{}` is not zero.
#if defined(WHORL_CORE_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CORE_SIMD_INL_H
#undef WHORL_CORE_SIMD_INL_H
#else
#define WHORL_CORE_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include <cstdint>
#include <cstring>

#include "core/column.h"
#include "core/units.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> kFloats;
inline constexpr hn::ScalableTag<std::int32_t> kInts;
inline constexpr hn::ScalableTag<std::uint32_t> kBits;
inline constexpr std::size_t kLanes = hn::MaxLanes(kFloats);
static_assert(kLanes <= kMaxLanes);

using Floats = hn::Vec<decltype(kFloats)>;
using Ints = hn::Vec<decltype(kInts)>;
using Bits = hn::Vec<decltype(kBits)>;
using Mask = hn::Mask<decltype(kFloats)>;

HWY_INLINE Floats splat(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Ints splat_int(std::int32_t value) { return hn::Set(kInts, value); }
HWY_INLINE Bits splat_bits(std::uint32_t value) { return hn::Set(kBits, value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(kFloats, from); }
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value, kFloats, to); }

/// 0, 1, 2 and so on. Highway's Iota is built a lane at a time on the stack, and reading that back stalls the
/// processor.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> lane_numbers(Tag tag) {
  static constexpr hn::TFromD<Tag> kNumbers[kMaxLanes] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return hn::LoadU(tag, kNumbers);
}

/// Up to `count` pixels of an Image.
HWY_INLINE void put_pixels(Bits pixels, std::size_t count, std::uint8_t* to) {
  if (count >= kLanes) return hn::StoreU(pixels, kBits, reinterpret_cast<std::uint32_t*>(to));
  std::uint32_t packed[kLanes];
  hn::StoreU(pixels, kBits, packed);
  std::memcpy(to, packed, sizeof(packed[0]) * count);
}

/// Highway's Min and Max pick between -0 and +0 by target; these do not.
HWY_INLINE Floats lesser(Floats a, Floats b) { return hn::IfThenElse(a < b, a, b); }
HWY_INLINE Floats greater(Floats a, Floats b) { return hn::IfThenElse(a > b, a, b); }
HWY_INLINE Floats clamp(Floats x, Floats low, Floats high) { return lesser(greater(x, low), high); }
HWY_INLINE Floats lerp(Floats a, Floats b, Floats t) { return a + (b - a) * t; }

/// Sets tiny values to zero. A decaying value would otherwise become a denormal, which is many times slower.
HWY_INLINE Floats flush_tiny(Floats x) { return hn::IfThenZeroElse(hn::Abs(x) < splat(1e-20f), x); }

/// To the nearest whole number, for |x| under four million.
HWY_INLINE Floats nearest(Floats x) { return (x + splat(0x1.8p23f)) - splat(0x1.8p23f); }

/// 0 to 1 as 0 to 255; anything else is held to that range.
HWY_INLINE Bits to_bytes(Floats share) {
  const Floats whole = hn::Min(hn::Max(share, splat(0)), splat(1)) * splat(255) + splat(0x1.8p23f);
  return hn::And(hn::BitCast(kBits, whole), splat_bits(255));
}

/// Within 3e-7 for angles of a few turns; beyond that, as good as the angle itself.
HWY_INLINE Floats sin(Floats radians) {
  const Floats turns = nearest(radians * splat(1 / kTau));
  // The first part of 2π has few bits, so its multiples are exact.
  Floats x = (radians - turns * splat(6.28125f)) - turns * splat(1.9353071795864769e-3f);
  x = lesser(x, splat(kPi) - x);
  x = greater(x, splat(-kPi) - x);
  const Floats s = x * x;
  Floats sum = splat(-1.0f / 39916800);
  for (const float term : {1.0f / 362880, -1.0f / 5040, 1.0f / 120, -1.0f / 6, 1.0f}) sum = sum * s + splat(term);
  return x * sum;
}

HWY_INLINE Floats cos(Floats radians) { return sin(radians + splat(kPi / 2)); }

/// Relative error under 1e-6. Arguments are held within ±80.
HWY_INLINE Floats exp(Floats x) {
  x = clamp(x, splat(-80.0f), splat(80.0f));
  const Floats doublings = nearest(x * splat(1.44269504f));
  const Floats rest = (x - doublings * splat(0.693359375f)) + doublings * splat(2.12194440e-4f);
  Floats sum = splat(1.0f / 720);
  for (const float term : {1.0f / 120, 1.0f / 24, 1.0f / 6, 0.5f, 1.0f, 1.0f}) sum = sum * rest + splat(term);
  return sum * hn::BitCast(kFloats, hn::ShiftLeft<23>(hn::ConvertTo(kInts, doublings) + splat_int(127)));
}

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
