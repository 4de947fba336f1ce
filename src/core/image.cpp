#include "core/image.h"

#include <algorithm>
#include <cmath>
#include <glm/vec4.hpp>

#include "core/parallel.h"

namespace whorl {
namespace {

/// Calls add(index, share) for each old pixel under the new `pixel`, when a row of `from` pixels is resized to `to`.
template <typename Add>
void for_overlaps(std::int64_t pixel, std::int64_t from, std::int64_t to, const Add& add) {
  const std::int64_t low = pixel * from, high = low + from;
  for (std::int64_t old = low / to; old * to < high; ++old) {
    const std::int64_t overlap = std::min(high, (old + 1) * to) - std::max(low, old * to);
    add(static_cast<int>(old), static_cast<float>(overlap) / static_cast<float>(from));
  }
}

}  // namespace

glm::vec4 Image::value(std::size_t index) const {
  glm::vec4 value(0);
  for (int c = 0; c < 4; ++c) {
    const std::size_t at = 4 * index + c;
    value[c] = static_cast<float>(256 * rgba[at] + (fine.empty() ? rgba[at] : fine[at])) / 65535;
  }
  return value;
}

void Image::set_value(std::size_t index, glm::vec4 value) {
  for (int c = 0; c < 4; ++c) {
    const long level = std::lrint(std::clamp(value[c], 0.0f, 1.0f) * (fine.empty() ? 255.0f : 65535.0f));
    rgba[4 * index + c] = static_cast<std::uint8_t>(fine.empty() ? level : level >> 8);
    if (!fine.empty()) fine[4 * index + c] = static_cast<std::uint8_t>(level);
  }
}

Image cropped(const Image& image, int left, int top, Size size) {
  Image part(size);
  const int first = std::max(left, 0), end = std::min(left + size.width, image.size.width);
  for (int y = std::max(top, 0); first < end && y < std::min(top + size.height, image.size.height); ++y)
    std::copy_n(image.pixel(first, y), 4 * (end - first), part.pixel(first - left, y - top));
  return part;
}

Image resized(const Image& image, Size size) {
  if (size == image.size) return image;
  Image result(size);
  parallel_for(size.height, 16, [&](std::size_t begin, std::size_t end) {
    std::vector<glm::vec4> row(image.size.width);
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      std::fill(row.begin(), row.end(), glm::vec4(0));
      for_overlaps(y, image.size.height, size.height, [&](int old_y, float share) {
        const std::uint8_t* pixel = image.pixel(0, old_y);
        for (glm::vec4& sum : row) {
          if (pixel[3] > 0) sum += glm::vec4(pixel[0], pixel[1], pixel[2], 1) * (share * static_cast<float>(pixel[3]));
          pixel += 4;
        }
      });
      for (int x = 0; x < size.width; ++x) {
        glm::vec4 sum(0);
        for_overlaps(x, image.size.width, size.width, [&](int old_x, float share) { sum += row[old_x] * share; });
        if (sum.a >= 0.5f)
          result.set(x, y, Colour::from_levels(glm::vec3(sum) / sum.a + 0.5f), static_cast<int>(sum.a + 0.499f));
      }
    }
  });
  return result;
}

}  // namespace whorl
