#include "render/native/raster.h"

#include <glm/common.hpp>
#include <numeric>

#include "core/parallel.h"

namespace whorl::native {

PixelBox PixelBox::around(glm::vec2 centre, glm::vec2 reach, gl::Rect viewport) {
  const PixelBox whole = of(viewport);
  PixelBox box;
  for (int axis = 0; axis < 2; ++axis) {
    const auto first = static_cast<float>(whole.low[axis]), last = static_cast<float>(whole.high[axis]);
    const float from = centre[axis] - reach[axis] + 0.5f, to = centre[axis] + reach[axis] + 0.5f;
    // A nan fails this too.
    if (!(from < last && to > first)) return {};
    box.low[axis] = static_cast<int>(std::max(from, first));
    box.high[axis] = static_cast<int>(std::min(to, last));
  }
  return box;
}

void PixelBox::include(const PixelBox& other) {
  if (other.empty()) return;
  *this = empty() ? other : PixelBox{glm::min(low, other.low), glm::max(high, other.high)};
}

Footprint::Footprint(glm::vec2 middle, glm::vec2 half_u, glm::vec2 half_v, gl::Rect viewport) : centre(middle) {
  const float area = half_u.x * half_v.y - half_u.y * half_v.x;
  if (!(std::abs(area) > 1e-9f && std::abs(area) < 1e18f)) return;
  static_cast<PixelBox&>(*this) = around(centre, glm::abs(half_u) + glm::abs(half_v), viewport);
  per_x = glm::vec2(half_v.y, -half_u.y) * (1 / area);
  per_y = glm::vec2(-half_v.x, half_u.x) * (1 / area);
}

Triangle::Triangle(const std::array<glm::vec3, 3>& corners, gl::Rect viewport, float spread) {
  const auto& [a, b, c] = corners;
  const double area = glm::dot(glm::dvec3(a), glm::cross(glm::dvec3(b), glm::dvec3(c)));
  if (!(area > 0 && area < 1e30) || std::max({a.z, b.z, c.z}) < 0) return;
  const glm::vec3 least = glm::min(a, glm::min(b, c)), most = glm::max(a, glm::max(b, c));
  const glm::vec2 reach = glm::vec2(most - least) / 2.0f + spread + 1.0f / 1024;
  static_cast<PixelBox&>(*this) = least.z < 0 ? of(viewport) : around(glm::vec2(least + most) / 2.0f, reach, viewport);
  per_area = static_cast<float>(1 / area);
}

void for_rows(int low, int high, FunctionRef<void(int)> body) {
  parallel_for(std::max(high - low, 0), std::size_t{2} * kBandRows, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) body(low + static_cast<int>(row));
  });
}

// A counting sort, which keeps the marks' order within each band.
void for_bands(std::size_t count, FunctionRef<const PixelBox&(std::size_t)> box_of, int rows,
               FunctionRef<void(const Band&)> draw) {
  const auto for_each_touch = [&](const auto& visit) {
    for (std::uint32_t mark = 0; mark < count; ++mark) {
      const PixelBox& box = box_of(mark);
      for (int band = box.low.y / kBandRows; band * kBandRows < box.high.y; ++band) visit(band, mark);
    }
  };
  std::vector<std::uint32_t> ends(rows / kBandRows + 2);
  for_each_touch([&](int band, std::uint32_t /*mark*/) { ++ends[band + 1]; });
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<std::uint32_t> order(ends.back());
  for_each_touch([&](int band, std::uint32_t mark) { order[ends[band]++] = mark; });
  if (order.empty()) return;
  parallel_for(ends.size() - 1, 1, [&](std::size_t band, std::size_t /*end*/) {
    const std::uint32_t first = band == 0 ? 0 : ends[band - 1];
    const int low = static_cast<int>(band) * kBandRows;
    draw({low, std::min(low + kBandRows, rows), std::span(order).subspan(first, ends[band] - first)});
  });
}

}  // namespace whorl::native
