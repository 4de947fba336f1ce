#include "render/native/shrink.h"

#include <algorithm>
#include <cstring>

#include "core/parallel.h"

namespace whorl::native {
namespace {

/// Two neighbouring places along an axis of the source, and the second one's weight out of 256.
struct PixelPair {
  int first = 0, second = 0;
  std::uint32_t weight = 0;
};

PixelPair pair_for(int place, int source, int result) {
  const double middle = std::clamp((place + 0.5) * source / result - 0.5, 0.0, source - 1.0);
  const auto first = static_cast<int>(middle);
  return {first, std::min(first + 1, source - 1), static_cast<std::uint32_t>((middle - first) * 256)};
}

/// Mixes two pixels, two channels at a time.
std::uint32_t mixed_pixel(std::uint32_t a, std::uint32_t b, std::uint32_t weight) {
  constexpr std::uint32_t kEven = 0x00ff00ff, kHalf = 0x00800080;
  const std::uint32_t even = (a & kEven) * (256 - weight) + (b & kEven) * weight + kHalf;
  const std::uint32_t odd = (a >> 8 & kEven) * (256 - weight) + (b >> 8 & kEven) * weight + kHalf;
  return (even >> 8 & kEven) | (odd & ~kEven);
}

}  // namespace

void shrink(const Image& from, Size size, Image& to) {
  // Linear filtering reads only two pixels each way, so it is given at most half to do.
  if (const Size half{std::max((from.size.width + 1) / 2, size.width),
                      std::max((from.size.height + 1) / 2, size.height)};
      half != size) {
    Image halved;
    shrink(from, half, halved);
    return shrink(halved, size, to);
  }
  to.resize(size);
  std::vector<PixelPair> columns(size.width);
  for (int x = 0; x < size.width; ++x) columns[x] = pair_for(x, from.size.width, size.width);
  parallel_for(size.height, 64, [&](std::size_t begin, std::size_t end) {
    const std::size_t width = from.size.width;
    std::vector<std::uint32_t> row(width), result(columns.size());
    auto* levels = reinterpret_cast<std::uint8_t*>(row.data());
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      const PixelPair rows = pair_for(y, from.size.height, size.height);
      const std::uint8_t *upper = from.pixel(0, rows.first), *lower = from.pixel(0, rows.second);
      const auto weight = static_cast<std::uint16_t>(rows.weight), rest = static_cast<std::uint16_t>(256 - weight);
      for (std::size_t i = 0; i < 4 * width; ++i)
        levels[i] = static_cast<std::uint8_t>((upper[i] * rest + lower[i] * weight + 128) >> 8);
      std::ranges::transform(columns, result.begin(), [&](const PixelPair& pair) {
        return mixed_pixel(row[pair.first], row[pair.second], pair.weight);
      });
      std::memcpy(to.pixel(0, y), result.data(), 4 * result.size());
    }
  });
}

}  // namespace whorl::native
