#include "render/native/shrink.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/column.h"
#include "core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/native/shrink_kernels.cpp"
#include <hwy/foreach_target.h>

#include "render/native/raster-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::native::HWY_NAMESPACE {

// Each channel is (a · (256 − w) + b · w + 128) / 256. Two of them fit in a lane at a time.
HWY_INLINE Bits mixed_pixels(Bits a, Bits b, Bits weight) {
  const Bits even = splat_bits(0x00ff00ff), half = splat_bits(0x00800080), rest = splat_bits(256) - weight;
  const auto mixed = [&](Bits first, Bits second)
                         HWY_ATTR { return hn::And(first, even) * rest + hn::And(second, even) * weight + half; };
  return hn::Or(hn::And(hn::ShiftRight<8>(mixed(a, b)), even),
                hn::AndNot(even, mixed(hn::ShiftRight<8>(a), hn::ShiftRight<8>(b))));
}

/// Mixes `lower` into `upper`, and then each place of `result` from two neighbours in that. All are padded. A place's
/// `source` is in 256ths of a pixel.
void shrink_row(std::span<std::uint32_t> upper, const std::uint32_t* lower, std::uint32_t weight,
                const std::uint32_t* source, std::span<std::uint32_t> result) {
  for (std::size_t x = 0; x < upper.size(); x += kLanes) {
    const Bits both = mixed_pixels(hn::LoadU(kBits, &upper[x]), hn::LoadU(kBits, lower + x), splat_bits(weight));
    hn::StoreU(both, kBits, &upper[x]);
  }
  for (std::size_t x = 0; x < result.size(); x += kLanes) {
    const Bits place = hn::LoadU(kBits, source + x);
    const Ints left = hn::BitCast(kInts, hn::ShiftRight<8>(place));
    hn::StoreU(mixed_pixels(hn::GatherIndex(kBits, upper.data(), left), hn::GatherIndex(kBits, upper.data() + 1, left),
                            hn::And(place, splat_bits(255))),
               kBits, &result[x]);
  }
}

// An unsharp mask, held between the least and the most of a level and its four neighbours so that it leaves no halo:
//   c′ = c + k (4 c − Σ neighbours)
void sharpen_row(const std::uint8_t* from, std::ptrdiff_t count, std::ptrdiff_t stride, int sixteenths,
                 std::uint8_t* to) {
  const hn::ScalableTag<std::int16_t> shorts;
  const hn::Rebind<std::uint8_t, decltype(shorts)> bytes;
  const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(shorts));
  for (std::ptrdiff_t next = 0; next < count && count >= lanes; next += lanes) {
    const std::ptrdiff_t i = std::min(next, count - lanes);
    const auto at = [&](std::ptrdiff_t offset)
                        HWY_ATTR { return hn::PromoteTo(shorts, hn::LoadU(bytes, from + i + offset)); };
    const auto level = at(0), left = at(-4), right = at(4), above = at(-stride), below = at(stride);
    const auto bend = hn::ShiftLeft<2>(level) - ((left + right) + (above + below));
    const auto sharp =
        level + hn::ShiftRight<4>(bend * hn::Set(shorts, static_cast<std::int16_t>(sixteenths)) + hn::Set(shorts, 8));
    const auto least = hn::Min(level, hn::Min(hn::Min(left, right), hn::Min(above, below)));
    const auto most = hn::Max(level, hn::Max(hn::Max(left, right), hn::Max(above, below)));
    hn::StoreU(hn::DemoteTo(bytes, hn::Min(hn::Max(sharp, least), most)), bytes, to + i);
  }
}

}  // namespace whorl::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::native {

HWY_EXPORT(shrink_row);
HWY_EXPORT(sharpen_row);

void sharpen(const Image& from, float amount, Image& to) {
  to = from;
  const std::ptrdiff_t stride = std::ptrdiff_t{4} * from.size.width;
  parallel_for(std::max(from.size.height - 2, 0), 64, [&](std::size_t begin, std::size_t end) {
    for (auto y = static_cast<int>(begin) + 1; y <= static_cast<int>(end); ++y) HWY_DYNAMIC_DISPATCH(sharpen_row)
    (from.pixel(1, y), stride - 8, stride, static_cast<int>(std::lround(17 * amount)), to.pixel(1, y));
  });
}

void shrink(const Image& from, Size size, Image& to) {
  // Linear filtering reads only two pixels each way, so it is given at most half to do.
  const Size half{std::max((from.size.width + 1) / 2, size.width), std::max((from.size.height + 1) / 2, size.height)};
  if (half != size) {
    Image halved;
    shrink(from, half, halved);
    return shrink(halved, size, to);
  }
  const auto source_of = [](int place, int source, int result) {
    return static_cast<std::uint32_t>(256 * std::clamp((place + 0.5) * source / result - 0.5, 0.0, source - 1.0));
  };
  to.resize(size);
  const std::size_t width = from.size.width;
  std::vector<std::uint32_t> columns(padded(size.width));
  for (int x = 0; x < size.width; ++x) columns[x] = source_of(x, from.size.width, size.width);
  parallel_for(size.height, 64, [&](std::size_t begin, std::size_t end) {
    std::vector<std::uint32_t> upper(padded(width + 1)), lower(upper.size()), result(columns.size());
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      const std::uint32_t source = source_of(y, from.size.height, size.height);
      const auto row = static_cast<int>(source / 256);
      std::memcpy(upper.data(), from.pixel(0, row), 4 * width);
      std::memcpy(lower.data(), from.pixel(0, std::min(row + 1, from.size.height - 1)), 4 * width);
      HWY_DYNAMIC_DISPATCH(shrink_row)(upper, lower.data(), source % 256, columns.data(), result);
      std::memcpy(to.pixel(0, y), result.data(), std::size_t{4} * size.width);
    }
  });
}

void shrink_by_levels(const Image& from, Size size, Image& to) {
  Image coarser, from_coarser;
  shrink(from, {std::max(from.size.width / 2, 1), std::max(from.size.height / 2, 1)}, coarser);
  const float level = std::log2(static_cast<float>(from.size.height) / static_cast<float>(size.height));
  if (level >= 1) return shrink_by_levels(coarser, size, to);
  shrink(from, size, to);
  shrink(coarser, size, from_coarser);
  const auto weight = static_cast<int>(256 * level);
  std::ranges::transform(to.rgba, from_coarser.rgba, to.rgba.begin(), [weight](int fine, int coarse) {
    return static_cast<std::uint8_t>((fine * (256 - weight) + coarse * weight + 128) >> 8);
  });
}

}  // namespace whorl::native
#endif
