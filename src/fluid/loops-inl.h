// The loops that the fluid's kernels are written in.
#if defined(WHORL_FLUID_LOOPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_FLUID_LOOPS_INL_H
#undef WHORL_FLUID_LOOPS_INL_H
#else
#define WHORL_FLUID_LOOPS_INL_H
#endif

#include <type_traits>

#include "core/simd-inl.h"
#include "fluid/grid.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::fluid::HWY_NAMESPACE {

using namespace whorl::HWY_NAMESPACE;

/// The cells in a parallel block. Light loops need long blocks to be worth another thread.
inline constexpr int kLightBlock = 16384;
inline constexpr int kHeavyBlock = 4096;

/// Calls body(i) for i from 0 to Count - 1, each a constant.
template <int Count, typename Body>
HWY_INLINE void unrolled(const Body& body) {
  if constexpr (Count > 0) {
    unrolled<Count - 1>(body);
    body(std::integral_constant<int, Count - 1>());
  }
}

/// A sum kept in `Width` columns whatever the number of lanes, so that it rounds alike on every target.
template <typename Tag, int Width>
class ColumnSum {
 public:
  static constexpr int kStep = static_cast<int>(hn::MaxLanes(Tag()));

  HWY_INLINE ColumnSum() {
    for (auto& part : parts_) part = hn::Zero(Tag());
  }

  /// Calls term(index) for each vector in a range whose length is a multiple of Width, and adds what it gives, if any.
  template <typename Term>
  HWY_INLINE void add(std::int32_t begin, std::int32_t end, const Term& term) {
    if constexpr (std::is_void_v<decltype(term(begin))>) {
      for (std::int32_t at = begin; at < end; at += kStep) term(at);
    } else {
      for (std::int32_t at = begin; at < end; at += Width) {
        for (int i = 0; i < Width / kStep; ++i) parts_[i] = parts_[i] + term(at + i * kStep);
      }
    }
  }

  [[nodiscard]] HWY_INLINE double total() const {
    float columns[Width];
    for (int i = 0; i < Width / kStep; ++i) hn::StoreU(parts_[i], Tag(), columns + i * kStep);
    double sum = 0;
    for (const float column : columns) sum += column;
    return sum;
  }

 private:
  hn::Vec<Tag> parts_[Width / kStep];
};

/// Calls kernel(run, index) for each vector of the grid's runs, on all threads, and adds up what it gives, if anything.
/// A kernel captures by value: through references, each store would make it read its pointers again.
template <typename Kernel>
double over_runs(const Grid& grid, const Kernel& kernel) {
  return parallel_sum(grid.runs.size(), 1 + kLightBlock / grid.layout.cells.x,
                      [&](std::size_t begin, std::size_t end) HWY_ATTR HWY_FLATTEN {
                        const Kernel own = kernel;
                        ColumnSum<hn::ScalableTag<float>, kMaxLanes> sum;
                        for (std::size_t i = begin; i < end; ++i) {
                          const Run run = grid.runs[i];
                          sum.add(run.begin, run.end, [&](std::ptrdiff_t at) HWY_ATTR { return own(run, at); });
                        }
                        return sum.total();
                      });
}

/// The x of each lane's cell.
HWY_INLINE Ints lane_columns(const Run& run, std::ptrdiff_t at) {
  return lane_numbers(kInts) + splat_int(run.first.x + static_cast<std::int32_t>(at - run.begin));
}

/// The arrays of each axis, as a kernel captures them.
template <typename Triple>
auto pointers(Triple& arrays, int dimensions) {
  return std::array{arrays[0].data(), arrays[1].data(), dimensions == 3 ? arrays[2].data() : nullptr};
}

inline std::array<std::ptrdiff_t, 3> strides(const Layout& layout) { return {1, layout.stride.y, layout.stride.z}; }

/// Calls body(dimensions) with a constant, which is how one source serves 2D and 3D fluids.
template <typename Body>
auto with_dimensions(const Layout& layout, const Body& body) {
  if (layout.dimensions == 2) return body(std::integral_constant<int, 2>());
  return body(std::integral_constant<int, 3>());
}

}  // namespace whorl::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
