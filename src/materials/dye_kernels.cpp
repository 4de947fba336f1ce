#include "materials/dye_kernels.h"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "materials/dye_kernels.cpp"
#include <hwy/foreach_target.h>

#include "fluid/sample-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::HWY_NAMESPACE {
namespace {

// Highway's Min and Max differ between targets only in the sign of a zero, and flush_tiny turns -0 into +0.

HWY_INLINE Floats blended(BlendedRow row, std::size_t i) {
  return lerp(load(row.above + i), load(row.below + i), splat(row.share));
}

HWY_INLINE Floats columns_from(std::size_t i) { return lane_numbers(kFloats) + splat(static_cast<float>(i)); }

/// The cubic through four evenly spaced values, at t of the way from the second to the third (Catmull and Rom 1974).
struct CatmullRom {
  Floats weights[4];

  HWY_INLINE explicit CatmullRom(Floats t) {
    const Floats rest = splat(1) - t, bend = splat(-0.5f) * t * rest;
    weights[0] = bend * rest;
    weights[3] = bend * t;
    weights[1] = rest + bend * (splat(3) * t - splat(2));
    weights[2] = t + bend * (splat(1) - splat(3) * t);
  }
  HWY_INLINE Floats operator()(const Places::Row& q) const {
    return (q.first * weights[0] + q.second * weights[1]) + (q.third * weights[2] + q.fourth * weights[3]);
  }
};

/// The monotonised central slope (van Leer 1977): none at a peak, and never so steep as to make one.
HWY_INLINE Floats limited_slope(Floats before, Floats after) {
  const Floats central = splat(0.5f) * (before + after), zero = splat(0);
  const Floats least = splat(2) * hn::Min(hn::Max(before, after), zero);
  const Floats most = splat(2) * hn::Max(hn::Min(before, after), zero);
  return hn::Min(hn::Max(central, least), most);
}

/// What crosses a face, which has the values `low` and `high` beside it and these slopes in them.
HWY_INLINE Floats flux(Floats courant, Floats low, Floats low_slope, Floats high, Floats high_slope) {
  const Floats reach = splat(0.5f) * (splat(1) - hn::Abs(courant));
  return courant * hn::IfThenElse(courant > splat(0), low + reach * low_slope, high - reach * high_slope);
}

}  // namespace

// Linear interpolation:  out[i] = nodes(first + i · step)
void stretch_kernel(const float* nodes, int last_node, float first, float step, int columns, float* out) {
  for (std::size_t i = 0; i < padded(columns); i += kLanes) {
    const Floats place = lesser(splat(first) + columns_from(i) * splat(step), splat(static_cast<float>(last_node)));
    const Ints whole = hn::ConvertTo(kInts, place);
    store(Places(whole).between(nodes, place - hn::ConvertTo(kFloats, whole)), out + i);
  }
}

// Semi-Lagrangian advection (Stam 1999) with a clamped cubic:  ρ′(x) = kept · ρ(x + d)
//   d leads back along the flow for one step. ρ is interpolated from 4 × 4 cells, and held between the least and the
//   most of the nearest four. Bilinear interpolation would blur an edge at every step, and a free cubic would ring.
// That makes or loses a little dye at each edge. A correction λ multiplies ρ′ by 1 + λ (most − least) / most, which
// leaves even dye alone. It is a mass fixer, as in weather models (Bermejo and Conde 2002).
template <bool kCorrects>
HWY_INLINE glm::dvec2 advect_cells(const DyeRow& shared, BlendedRow dx, BlendedRow dy, float correction) {
  const DyeRow row = shared;
  // Sums are kept in as many columns on every target, so that they round alike.
  float all[kMaxLanes] = {}, on_edges[kMaxLanes] = {};
  const Floats zero = splat(0), y = splat(static_cast<float>(row.y));
  const Floats last_x = splat(static_cast<float>(row.cells.x - 1)), last_y = splat(static_cast<float>(row.cells.y - 1));
  for (std::size_t i = 0; i < padded(row.cells.x); i += kLanes) {
    const Floats from_x = hn::Min(hn::Max(columns_from(i) + blended(dx, i), zero), last_x);
    const Floats from_y = hn::Min(hn::Max(y + blended(dy, i), zero), last_y);
    const Ints column = hn::ConvertTo(kInts, from_x), line = hn::ConvertTo(kInts, from_y);
    const CatmullRom across(from_x - hn::ConvertTo(kFloats, column)), down(from_y - hn::ConvertTo(kFloats, line));
    const Ints index =
        (line - splat_int(row.y + 1)) * splat_int(static_cast<std::int32_t>(row.stride)) + column - splat_int(1);
    const auto interpolate = [&](const auto& row_from) HWY_ATTR {
      Floats kept = splat(row.kept);
      for (int channel = 0; channel < row.channels; ++channel) {
        const float* values = row.from[channel];
        const Places::Row upper = row_from(values + row.stride), lower = row_from(values + 2 * row.stride);
        const Floats least = hn::Min(hn::Min(upper.second, upper.third), hn::Min(lower.second, lower.third));
        const Floats most = hn::Max(hn::Max(upper.second, upper.third), hn::Max(lower.second, lower.third));
        const Floats cubic =
            down({across(row_from(values)), across(upper), across(lower), across(row_from(values + 3 * row.stride))});
        const Floats value = hn::Min(hn::Max(cubic, least), most);
        if (kCorrects && channel == 0) {
          const Floats edge = (most - least) / (most + splat(1e-9f));
          kept = kept + kept * splat(correction) * edge;
          const Floats counted = hn::IfThenElseZero(columns_from(i) <= last_x, flush_tiny(value * kept));
          store(load(all + i % kMaxLanes) + counted, all + i % kMaxLanes);
          store(load(on_edges + i % kMaxLanes) + counted * edge, on_edges + i % kMaxLanes);
        }
        store(flush_tiny(value * kept), row.to[channel] + i);
      }
    };
    // In a smooth flow, cells side by side mostly come from cells side by side, and then plain loads fetch them.
    const std::int32_t first = hn::GetLane(index);
    if (hn::AllTrue(kInts, index == splat_int(first) + lane_numbers(kInts))) {
      interpolate([first](const float* values) HWY_ATTR {
        const float* at = values + first;
        return Places::Row{load(at), load(at + 1), load(at + 2), load(at + 3)};
      });
    } else {
      interpolate([places = Places(index)](const float* values) HWY_ATTR { return places.row(values); });
    }
  }
  return {std::accumulate(all, all + kMaxLanes, 0.0), std::accumulate(on_edges, on_edges + kMaxLanes, 0.0)};
}

HWY_FLATTEN glm::dvec2 advect_kernel(const DyeRow& row, BlendedRow dx, BlendedRow dy, std::optional<float> correction) {
  return correction ? advect_cells<true>(row, dx, dy, *correction) : advect_cells<false>(row, dx, dy, 0);
}

// The continuity equation ∂ρ/∂t + ∇ · (ρ u) = 0 along one axis, by finite volumes (van Leer 1977):
//   ρ′ = kept · (ρ + F at the low face − F at the high face),  F = c (ρ ± s (1 − |c|) / 2) in the cell upwind
//   c is the Courant number, the share of a cell that passes the face, and s is the limited slope of ρ.
HWY_FLATTEN void transport_kernel(const DyeRow& shared, int axis, BlendedRow low, BlendedRow high, float scale) {
  const DyeRow row = shared;
  const std::ptrdiff_t step = axis == 0 ? 1 : row.stride;
  const Floats last = splat(static_cast<float>(row.cells[axis] - 1));
  const auto courant = [&](BlendedRow motion, std::size_t i, Mask open) HWY_ATTR {
    return hn::IfThenElseZero(
        open, hn::Min(hn::Max(blended(motion, i) * splat(scale), splat(-kMostCourant)), splat(kMostCourant)));
  };
  for (std::size_t i = 0; i < padded(row.cells.x); i += kLanes) {
    const Floats cell = axis == 0 ? columns_from(i) : splat(static_cast<float>(row.y));
    const Floats c_low = courant(low, i, cell > splat(0)), c_high = courant(high, i, cell < last);
    for (int channel = 0; channel < row.channels; ++channel) {
      const float* at = row.from[channel] + i;
      const Floats before = load(at - step), here = load(at), after = load(at + step);
      const Floats slope = limited_slope(here - before, after - here);
      const Floats in = flux(c_low, before, limited_slope(before - load(at - 2 * step), here - before), here, slope);
      const Floats out = flux(c_high, here, slope, after, limited_slope(after - here, load(at + 2 * step) - after));
      store(flush_tiny(hn::Max(here + (in - out), splat(0)) * splat(row.kept)), row.to[channel] + i);
    }
  }
}

}  // namespace whorl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl {

HWY_EXPORT(stretch_kernel);
HWY_EXPORT(advect_kernel);
HWY_EXPORT(transport_kernel);

void stretch_row(const float* nodes, int last_node, float first, float step, int columns, float* out) {
  HWY_DYNAMIC_DISPATCH(stretch_kernel)(nodes, last_node, first, step, columns, out);
}

glm::dvec2 advect_row(const DyeRow& row, BlendedRow dx, BlendedRow dy, std::optional<float> correction) {
  return HWY_DYNAMIC_DISPATCH(advect_kernel)(row, dx, dy, correction);
}

void transport_row(const DyeRow& row, int axis, BlendedRow low, BlendedRow high, float scale) {
  HWY_DYNAMIC_DISPATCH(transport_kernel)(row, axis, low, high, scale);
}

}  // namespace whorl
#endif
