// The random numbers that every type of noise hangs on its lattice. Included once for each SIMD target.
#if defined(WHORL_NOISE_LATTICE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_NOISE_LATTICE_INL_H
#undef WHORL_NOISE_LATTICE_INL_H
#else
#define WHORL_NOISE_LATTICE_INL_H
#endif

#include "core/simd-inl.h"
#include "noise/octaves.h"

// Loops over axes and corners must be unrolled, or their vectors stay in memory.
#define WHORL_UNROLL _Pragma("GCC unroll 8")

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {

/// A value and its gradient.
template <int D>
struct ValueAndGradient {
  Floats value;
  Floats gradient[D];

  static HWY_INLINE ValueAndGradient flat(Floats value) {
    ValueAndGradient result;
    result.value = value;
    WHORL_UNROLL
    for (int axis = 0; axis < D; ++axis) result.gradient[axis] = splat(0);
    return result;
  }
};

/// One octave's lattice. A point's hash is the exclusive or of one hash for each coordinate (Zobrist 1970), so the
/// corners of a cell share most of the work. Multiplying it by a key (Dietzfelbinger and others 1997) then gives
/// unrelated numbers for each whole time, at the price of one instruction.
template <bool Tiles>
struct Lattice {
  static constexpr bool kTiles = Tiles;
  const Octave& octave;

  /// The hash of the whole coordinate `cell + step`.
  [[nodiscard]] HWY_INLINE Bits hash_along(int axis, Floats cell, int step) const {
    constexpr std::uint32_t kSpreads[] = {0x9e3779b1U, 0x85ebca77U, 0xc2b2ae3dU};
    if constexpr (Tiles) {
      const Floats period = splat(octave.period[axis]);
      cell = cell + splat(static_cast<float>(step));
      cell = cell - period * hn::Floor(cell / period);
      step = 0;
    }
    // Adding 1.5·2²³ leaves a whole number in the low bits, with no conversion that could overflow.
    Bits hash = hn::BitCast(kBits, cell + splat(0x1.8p23f)) * splat_bits(kSpreads[axis]);
    if (step != 0) hash = hash + splat_bits(kSpreads[axis] * static_cast<std::uint32_t>(step));
    return hn::Xor(hash, hn::ShiftRight<15>(hash));
  }

  /// N independent numbers of a lattice point at this moment, with the mean and variance of an even spread over ±1.
  template <int N>
  HWY_INLINE void draw(Bits hash, Floats (&numbers)[N]) const {
    Bits earlier = hash * splat_bits(octave.keys[0]);
    Bits later = hash * splat_bits(octave.keys[1]);
    WHORL_UNROLL
    for (int i = 0; i < N; ++i) {
      numbers[i] = hn::ConvertTo(kFloats, hn::BitCast(kInts, earlier)) * splat(octave.weights[0]) +
                   hn::ConvertTo(kFloats, hn::BitCast(kInts, later)) * splat(octave.weights[1]);
      earlier = hn::ShiftLeft<10>(earlier);
      later = hn::ShiftLeft<10>(later);
    }
  }
};

template <int D>
HWY_INLINE Floats dot(const Floats (&a)[D], const Floats (&b)[D]) {
  Floats sum = a[0] * b[0];
  WHORL_UNROLL
  for (int axis = 1; axis < D; ++axis) sum = sum + a[axis] * b[axis];
  return sum;
}

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
