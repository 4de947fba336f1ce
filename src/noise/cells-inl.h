// One octave of each type of noise, with its exact gradient, written once for one to three dimensions. A cell first
// locates a point in the lattice, and then evaluates the noise there. Included once for each SIMD target.
#if defined(WHORL_NOISE_CELLS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_NOISE_CELLS_INL_H
#undef WHORL_NOISE_CELLS_INL_H
#else
#define WHORL_NOISE_CELLS_INL_H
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

/// Value noise, and Perlin's gradient noise (1985), in the cell around a point. Both blend its corners with the quintic
/// fade (Perlin 2002), so the gradient is smooth too.
template <int D, bool Perlin, typename Grid>
struct CubicCell {
  Floats within[D], fade[D], fade_slope[D];
  Bits hashes[D][2];

  HWY_INLINE void locate(const Grid& lattice, const Floats (&at)[D]) {
    WHORL_UNROLL
    for (int axis = 0; axis < D; ++axis) {
      const Floats cell = hn::Floor(at[axis]);
      hashes[axis][0] = lattice.hash_along(axis, cell, 0);
      hashes[axis][1] = lattice.hash_along(axis, cell, 1);
      const Floats t = within[axis] = at[axis] - cell;
      const Floats square = t * t;
      fade[axis] = square * t * ((t * splat(6) - splat(15)) * t + splat(10));
      fade_slope[axis] = (t - square) * (t - square) * splat(30);
    }
  }

  /// Bit n of `Corner` is its side along axis n.
  template <int Corner>
  [[nodiscard]] HWY_INLINE ValueAndGradient<D> corner(const Grid& lattice) const {
    Bits hash = hashes[0][Corner & 1];
    WHORL_UNROLL
    for (int axis = 1; axis < D; ++axis) hash = hn::Xor(hash, hashes[axis][Corner >> axis & 1]);
    auto result = ValueAndGradient<D>::flat(splat(0));
    if constexpr (Perlin) {
      lattice.draw(hash, result.gradient);
      Floats offset[D];
      WHORL_UNROLL
      for (int axis = 0; axis < D; ++axis) offset[axis] = Corner >> axis & 1 ? within[axis] - splat(1) : within[axis];
      result.value = dot(result.gradient, offset);
    } else {
      Floats value[1];
      lattice.draw(hash, value);
      result.value = value[0];
    }
    return result;
  }

  /// Blends along the axes up to `Axis`, on the side of the others that `Corner` names.
  template <int Axis = D - 1, int Corner = 0>
  [[nodiscard]] HWY_INLINE ValueAndGradient<D> evaluate(const Grid& lattice) const {
    if constexpr (Axis < 0) {
      return corner<Corner>(lattice);
    } else {
      ValueAndGradient<D> low = evaluate<Axis - 1, Corner>(lattice);
      const ValueAndGradient<D> high = evaluate<Axis - 1, Corner | 1 << Axis>(lattice);
      const Floats rise = high.value - low.value;
      low.value = low.value + rise * fade[Axis];
      WHORL_UNROLL
      for (int axis = 0; axis < (Perlin ? D : Axis); ++axis) {
        low.gradient[axis] = lerp(low.gradient[axis], high.gradient[axis], fade[Axis]);
      }
      low.gradient[Axis] = Perlin ? low.gradient[Axis] + rise * fade_slope[Axis] : rise * fade_slope[Axis];
      return low;
    }
  }
};

/// The simplex lattices of Gustavson and McEwan (2022). Unlike Perlin's they line up with the axes, so they can tile.
template <int D>
struct Skew {
  /// The square of how far a corner reaches: to the nearest face that it is not on.
  static constexpr float kReach = D == 1 ? 1.0f : D == 2 ? 0.8f : 0.5f;

  static HWY_INLINE void apply(Floats (&p)[D]) {
    if constexpr (D == 2) p[0] = p[0] + p[1] * splat(0.5f);
    if constexpr (D == 3) subtract_each_from(p[0] + p[1] + p[2], p);
  }
  static HWY_INLINE void undo(Floats (&p)[D]) {
    if constexpr (D == 2) p[0] = p[0] - p[1] * splat(0.5f);
    if constexpr (D == 3) subtract_each_from((p[0] + p[1] + p[2]) * splat(0.5f), p);
  }
  static HWY_INLINE void subtract_each_from(Floats total, Floats (&p)[D]) {
    WHORL_UNROLL
    for (Floats& part : p) part = total - part;
  }
};

/// Simplex noise (Perlin 2001): a sum of bumps on the D + 1 corners around a point.
template <int D, typename Grid>
struct SimplexCell {
  Floats cell[D], within[D];
  Bits hashes[D][2];

  HWY_INLINE void locate(const Grid& lattice, const Floats (&at)[D]) {
    WHORL_UNROLL
    for (int axis = 0; axis < D; ++axis) within[axis] = at[axis];
    Skew<D>::apply(within);
    WHORL_UNROLL
    for (int axis = 0; axis < D; ++axis) {
      cell[axis] = hn::Floor(within[axis]);
      within[axis] = within[axis] - cell[axis];
      hashes[axis][0] = lattice.hash_along(axis, cell[axis], 0);
      hashes[axis][1] = lattice.hash_along(axis, cell[axis], 1);
    }
  }

  [[nodiscard]] HWY_INLINE Mask leads(int a, int b) const {
    return a < b ? within[a] >= within[b] : within[a] > within[b];
  }

  /// Corner n lies a step along each of the n axes on which the point is farthest into its cell. For inner corners.
  [[nodiscard]] HWY_INLINE Mask steps(int corner, int axis) const {
    const Mask first = leads(axis, (axis + 1) % D);
    if (D < 3) return first;
    const Mask second = leads(axis, (axis + 2) % D);
    return corner == 1 ? hn::And(first, second) : hn::Or(first, second);
  }

  template <int Corner>
  [[nodiscard]] HWY_INLINE ValueAndGradient<D> bump(const Grid& lattice) const {
    Floats offset[D], place[D], slope[D];
    Bits hash = splat_bits(0);
    WHORL_UNROLL
    for (int axis = 0; axis < D; ++axis) {
      Floats step = splat(Corner == D ? 1 : 0);
      Bits part = hashes[axis][Corner == D];
      if constexpr (Corner > 0 && Corner < D) {
        step = hn::IfThenElseZero(steps(Corner, axis), splat(1));
        part = hn::IfThenElse(hn::RebindMask(kBits, steps(Corner, axis)), hashes[axis][1], part);
      }
      offset[axis] = Corner == 0 ? within[axis] : within[axis] - step;
      place[axis] = cell[axis] + step;
      hash = hn::Xor(hash, part);
    }
    if constexpr (Grid::kTiles) hash = hash_in_tile(lattice, place);
    Skew<D>::undo(offset);
    lattice.draw(hash, slope);

    const Floats near = hn::ZeroIfNegative(splat(Skew<D>::kReach) - dot(offset, offset));
    const Floats square = near * near, cube = square * near;
    const Floats ramp = dot(slope, offset);
    const Floats falloff = square * ramp * splat(6);
    ValueAndGradient<D> result{.value = cube * ramp};
    WHORL_UNROLL
    for (int axis = 0; axis < D; ++axis) result.gradient[axis] = cube * slope[axis] - falloff * offset[axis];
    return result;
  }

  /// Tiles repeat along the true axes, on which corners stand at half cells. Octave::period counts those halves.
  static HWY_INLINE Bits hash_in_tile(const Grid& lattice, Floats (&place)[D]) {
    Skew<D>::undo(place);
    Bits hash = splat_bits(0);
    WHORL_UNROLL
    for (int axis = 0; axis < D; ++axis) hash = hn::Xor(hash, lattice.hash_along(axis, place[axis] + place[axis], 0));
    return hash;
  }

  template <int Corner = D>
  [[nodiscard]] HWY_INLINE ValueAndGradient<D> evaluate(const Grid& lattice) const {
    ValueAndGradient<D> result = bump<Corner>(lattice);
    if constexpr (Corner > 0) {
      const ValueAndGradient<D> rest = evaluate<Corner - 1>(lattice);
      result.value = result.value + rest.value;
      WHORL_UNROLL
      for (int axis = 0; axis < D; ++axis) result.gradient[axis] = result.gradient[axis] + rest.gradient[axis];
    }
    return result;
  }
};

/// The distance to the nearest of a set of points, one to a cell (Worley 1996), less its mean.
template <int D, typename Grid>
struct VoronoiCell {
  // A point strays at most √2 times kStray from its cell's centre, so none beyond the neighbours is within kFarthest.
  static constexpr float kStray = 0.42f, kFarthest = 0.9f;
  static constexpr float kMean = D == 1 ? 0.2795f : D == 2 ? 0.4175f : 0.5108f;
  /// For the cell before, the point's own, and the cell after. Distances are in units of kStray.
  Floats from_centre[D][3];
  Bits hashes[D][3];

  HWY_INLINE void locate(const Grid& lattice, const Floats (&at)[D]) {
    for (int axis = 0; axis < D; ++axis) {
      const Floats cell = hn::Floor(at[axis]);
      WHORL_UNROLL
      for (int side = 0; side < 3; ++side) {
        from_centre[axis][side] = (at[axis] - cell - splat(static_cast<float>(side) - 0.5f)) * splat(1 / kStray);
        hashes[axis][side] = lattice.hash_along(axis, cell, side - 1);
      }
    }
  }

  /// Keeps the squared distance and the offset of the nearest point so far.
  HWY_INLINE void visit(const Grid& lattice, const std::array<int, 3>& sides, ValueAndGradient<D>& nearest) const {
    Bits hash = hashes[0][sides[0]];
    WHORL_UNROLL
    for (int axis = 1; axis < D; ++axis) hash = hn::Xor(hash, hashes[axis][sides[axis]]);
    Floats offset[D];
    lattice.draw(hash, offset);
    WHORL_UNROLL
    for (int axis = 0; axis < D; ++axis) offset[axis] = from_centre[axis][sides[axis]] - offset[axis];
    const Floats square = dot(offset, offset);
    const Mask nearer = square < nearest.value;
    nearest.value = hn::Min(square, nearest.value);
    WHORL_UNROLL
    for (int axis = 0; axis < D; ++axis) {
      nearest.gradient[axis] = hn::IfThenElse(nearer, offset[axis], nearest.gradient[axis]);
    }
  }

  [[nodiscard]] HWY_INLINE ValueAndGradient<D> evaluate(const Grid& lattice) const {
    auto nearest = ValueAndGradient<D>::flat(splat(kFarthest * kFarthest / (kStray * kStray)));
    for (int z = 0; z < (D > 2 ? 3 : 1); ++z) {
      for (int y = 0; y < (D > 1 ? 3 : 1); ++y) {
        WHORL_UNROLL
        for (int x = 0; x < 3; ++x) visit(lattice, {x, y, z}, nearest);
      }
    }
    const Floats distance = hn::Sqrt(nearest.value);
    const Floats inverse = splat(1) / greater(distance, splat(1e-12f));
    WHORL_UNROLL
    for (Floats& part : nearest.gradient) part = part * inverse;
    nearest.value = distance * splat(kStray) - splat(kMean);
    return nearest;
  }
};

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
