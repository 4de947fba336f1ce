#include "render/native/resample.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/native/resample_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/raster-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::native::HWY_NAMESPACE {

/// `from` is room for the row as floats.
void filter_row(const Half* halves, int length, const Taps& taps, float* from, Half* to) {
  for (int x = 0; x < length; x += kWidth) store(load(halves + x), from + x);
  for (int x = 0; x < taps.length; x += kWidth) {
    Floats sum = splat(0);
    for (std::size_t tap = 0; tap < taps.indices.size(); ++tap) {
      const Ints indices = hn::LoadU(kInts, &taps.indices[tap][x]);
      const std::int32_t first = taps.indices[tap][x];
      const Ints lanes = indices - splat_int(first);
      // In an enlargement, one vector of the source holds them all, and a shuffle is much faster than a gather.
      const Floats values = hn::AllTrue(kBits, hn::BitCast(kBits, lanes) < splat_bits(kLanes))
                                ? hn::TableLookupLanes(load(from + first), hn::IndicesFromVec(kFloats, lanes))
                                : hn::GatherIndex(kFloats, from, indices);
      sum = sum + values * load(&taps.weights[tap][x]);
    }
    store(sum, to + x);
  }
}

void add_row(const Canvas& from, int from_y, float weight, Canvas& to, int y) {
  const Half* source = from.row(from_y);
  if (!source || weight == 0) return;
  const bool empty = !to.row(y);
  Half* sum = to.overwrite(y);
  for (std::ptrdiff_t i = 0; i < Canvas::kChannels * to.stride(); i += kWidth) {
    store((empty ? splat(0) : load(sum + i)) + load(source + i) * splat(weight), sum + i);
  }
}

void lay_half_row(const std::uint16_t* rgba, int y, const PixelBox& box, Canvas& canvas) {
  const auto widened = [](auto bits) HWY_ATTR {
    return hn::Min(hn::PromoteTo(kFloats, hn::BitCast(kHalves, bits)), splat(65504));
  };
  Half* row = canvas.edit(y);
  cover(box, {}, y, box.low.x, box.high.x, [&](const Fragments& at) HWY_ATTR {
    hn::Vec<decltype(kWords)> red, green, blue, alpha;
    hn::LoadInterleaved4(kWords, rgba + std::ptrdiff_t{4} * (at.x - box.low.x), red, green, blue, alpha);
    const Light top{{widened(red), widened(green), widened(blue)}, widened(alpha)},
        below = Light::at(row + at.x, canvas.stride());
    choose(at.inside, over(top, below), below).put(row + at.x, canvas.stride());
  });
}

}  // namespace whorl::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::native {

HWY_EXPORT(filter_row);
HWY_EXPORT(add_row);
HWY_EXPORT(lay_half_row);

Taps::Taps(Run source, Run result, std::span<const float> offsets, int low, int high)
    : length(result.whole),
      indices(2 * offsets.size(), Column<std::int32_t>(padded(length))),
      weights(indices.size(), Column<float>(padded(length))) {
  const double scale = static_cast<double>(source.length) / result.length;
  for (std::size_t tap = 0; tap < indices.size(); ++tap) {
    const int end = std::min(result.length, std::min(high, length) - result.first);
    for (int place = std::max(low - result.first, 0); place < end; ++place) {
      const double at = (place + 0.5) * scale - 0.5 + offsets[tap / 2], lower = std::floor(at);
      const bool upper = tap % 2 == 1;
      indices[tap][result.first + place] =
          std::clamp(source.first + static_cast<int>(lower) + (upper ? 1 : 0), 0, source.whole - 1);
      weights[tap][result.first + place] =
          static_cast<float>((upper ? at - lower : 1 - (at - lower)) / static_cast<double>(offsets.size()));
    }
  }
}

void filter_across(const Canvas& from, const Taps& taps, int channels, Canvas& to) {
  to.clear({taps.length, from.size().height});
  for_rows(0, from.size().height, [&](int y) {
    if (!from.row(y)) return;
    Column<float> widened(padded(from.size().width) + kMaxLanes);
    for (int channel = 0; channel < channels; ++channel) {
      HWY_DYNAMIC_DISPATCH(filter_row)
      (from.row(y) + channel * from.stride(), from.size().width, taps, widened.data(),
       to.overwrite(y) + channel * to.stride());
    }
  });
}

void add_down(const Canvas& from, const Taps& taps, float weight, Canvas& to) {
  for_rows(0, taps.length, [&](int y) {
    for (std::size_t tap = 0; tap < taps.indices.size(); ++tap) {
      HWY_DYNAMIC_DISPATCH(add_row)(from, taps.indices[tap][y], weight * taps.weights[tap][y], to, y);
    }
  });
}

void add(const Canvas& from, float weight, Canvas& to) {
  for_rows(0, to.size().height, [&](int y) { HWY_DYNAMIC_DISPATCH(add_row)(from, y, weight, to, y); });
}

void lay(const Halves& halves, Canvas& canvas) {
  const PixelBox& box = halves.box;
  for_rows(box.low.y, box.high.y, [&](int y) {
    HWY_DYNAMIC_DISPATCH(lay_half_row)(&halves.rgba[4 * halves.row_length() * (y - box.low.y)], y, box, canvas);
  });
}

}  // namespace whorl::native
#endif
