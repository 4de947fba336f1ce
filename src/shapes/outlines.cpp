#include "shapes/outlines.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/error.h"
#include "core/portable_math.h"
#include "core/text.h"
#include "core/units.h"

namespace whorl {
namespace {

constexpr float kOutlinePixels = 1024;

/// A box of the plane, with the longer side kOutlinePixels long.
class Stencil {
 public:
  Stencil(glm::vec2 low, glm::vec2 high)
      : low_(low),
        scale_(kOutlinePixels / std::max(high.x - low.x, high.y - low.y)),
        size_(glm::max(glm::ivec2((high - low) * scale_ + 0.5f), 1)),
        covers_(static_cast<std::size_t>(size_.x) * size_.y) {}

  /// Wherever the polygon winds round, from four lines of samples in each row.
  void fill(std::span<const glm::vec2> corners) {
    constexpr int kLines = 4;
    std::vector<std::pair<float, int>> crossings;
    for (int line = 0; line < kLines * size_.y; ++line) {
      const float y = (static_cast<float>(line) + 0.5f) / kLines;
      crossings.clear();
      for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec2 a = pixel_of(corners[i]), b = pixel_of(corners[(i + 1) % corners.size()]);
        if ((a.y < y) != (b.y < y))
          crossings.emplace_back(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x), a.y < y ? 1 : -1);
      }
      std::ranges::sort(crossings);
      int winding = 0;
      for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
        winding += crossings[i].second;
        const float from = std::max(crossings[i].first, 0.0f), to = crossings[i + 1].first;
        for (auto x = static_cast<int>(from); winding != 0 && x < size_.x && static_cast<float>(x) < to; ++x) {
          const auto left = static_cast<float>(x);
          covers_[line / kLines * size_.x + x] += (std::min(to, left + 1) - std::max(from, left)) / kLines;
        }
      }
    }
  }

  void stroke(glm::vec2 from, glm::vec2 to, float radius) {
    const glm::vec2 a = pixel_of(from), b = pixel_of(to), path = b - a;
    const float reach = radius * scale_ + 0.5f, per_square = 1 / std::max(glm::dot(path, path), 1e-6f);
    for (int y = 0; y < size_.y; ++y) {
      // The part of the line that comes within reach of this row.
      const float row = static_cast<float>(y) + 0.5f;
      if (row < std::min(a.y, b.y) - reach || row > std::max(a.y, b.y) + reach) continue;
      const auto x_at = [&](float height) { return a.x + path.x * std::clamp((height - a.y) / path.y, 0.0f, 1.0f); };
      const glm::vec2 ends =
          std::abs(path.y) < 1 ? glm::vec2(a.x, b.x) : glm::vec2(x_at(row - reach), x_at(row + reach));
      const int last = std::min(static_cast<int>(std::max(ends.x, ends.y) + reach), size_.x - 1);
      for (int x = std::max(static_cast<int>(std::min(ends.x, ends.y) - reach), 0); x <= last; ++x) {
        float& cover = covers_[y * size_.x + x];
        if (cover >= 1) continue;
        const glm::vec2 offset = glm::vec2(static_cast<float>(x) + 0.5f, row) - a;
        cover = std::max(
            cover, reach - glm::length(offset - path * std::clamp(glm::dot(offset, path) * per_square, 0.0f, 1.0f)));
      }
    }
  }

  [[nodiscard]] Image picture() const {
    Image image({size_.x, size_.y});
    std::ranges::fill(image.rgba, 255);
    for (std::size_t i = 0; i < covers_.size(); ++i)
      image.rgba[4 * i + 3] = static_cast<std::uint8_t>(std::floor(255 * std::min(covers_[i], 1.0f) + 0.5f));
    return image;
  }

 private:
  [[nodiscard]] glm::vec2 pixel_of(glm::vec2 point) const { return (point - low_) * scale_; }

  glm::vec2 low_;
  float scale_;
  glm::ivec2 size_;
  std::vector<float> covers_;
};

std::pair<glm::vec2, glm::vec2> box_around(std::span<const glm::vec2> points) {
  std::pair box(points[0], points[0]);
  for (const glm::vec2 point : points) box = {glm::min(box.first, point), glm::max(box.second, point)};
  return box;
}

Image polygon_picture(std::span<const glm::vec2> corners) {
  const auto [low, high] = box_around(corners);
  Stencil stencil(low, high);
  stencil.fill(corners);
  return stencil.picture();
}

}  // namespace

Image disc_picture() {
  Stencil stencil(glm::vec2(-1), glm::vec2(1));
  stencil.stroke({0, 0}, {0, 0}, 1);
  return stencil.picture();
}

Image box_picture(float aspect) {
  return polygon_picture(std::array<glm::vec2, 4>{{{0, 0}, {1, 0}, {1, aspect}, {0, aspect}}});
}

// A NACA four-digit section (Jacobs, Ward and Pinkerton 1933), with x from 0 at its nose to 1 at its tail:
//   y = camber ± 5 t (0.2969 √x − 0.1260 x − 0.3516 x² + 0.2843 x³ − 0.1036 x⁴)
//   t is the thickness. The camber is two parabolas, which meet at a height of t / 4 where x = 0.4.
Image wing_picture(float thickness, bool cambered) {
  constexpr int kCorners = 256;
  std::vector<glm::vec2> corners;
  for (int i = 0; i < kCorners; ++i) {
    const float root = std::abs(portable::cos(kPi * static_cast<float>(i) / kCorners)), x = root * root;
    const float half = 5 * thickness * (0.2969f * root - x * (0.1260f + x * (0.3516f - x * (0.2843f - 0.1036f * x))));
    const float from_crest = (x - 0.4f) / (x < 0.4f ? 0.4f : 0.6f);
    corners.emplace_back(
        x, (cambered ? -thickness / 4 : 0) * (1 - from_crest * from_crest) + (2 * i < kCorners ? -half : half));
  }
  return polygon_picture(corners);
}

Doodle::Doodle(std::span<const glm::vec2> path) : points(path) {
  std::tie(low, high) = box_around(points);
  const float extent = std::max({high.x - low.x, high.y - low.y, 1e-3f});
  closed = points.size() > 2 && glm::distance(points.front(), points.back()) < 0.3f * extent;
  pen = (closed ? 0.012f : 0.035f) * extent;
  low -= pen;
  high += pen;
}

Image Doodle::picture() const {
  Stencil stencil(low, high);
  if (closed) stencil.fill(points);
  for (std::size_t i = 0; i < points.size(); ++i)
    stencil.stroke(points[i], i > 0 ? points[i - 1] : closed ? points.back() : points[0], pen);
  return stencil.picture();
}

std::string points_text(std::span<const glm::vec2> points) {
  std::string text;
  for (const glm::vec2 point : points)
    text += fmt::format("{}{:.0f},{:.0f}", text.empty() ? "" : " ", point.x, point.y);
  return text;
}

std::vector<glm::vec2> parse_points(std::string_view text) {
  const std::vector<std::string_view> words = words_of(text, "[](),; \t\r\n");
  if (words.size() % 2 != 0) throw InputError("", "its last point has an x and no y");
  std::vector<glm::vec2> points(words.size() / 2);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::optional<double> number = parse_number(words[i]);
    if (!number || !(std::abs(*number) <= 1e6))
      throw InputError(
          "", fmt::format("point {} has {}, but needs two numbers within a million", i / 2 + 1, in_quotes(words[i])));
    points[i / 2][static_cast<int>(i % 2)] = static_cast<float>(*number);
  }
  return points;
}

}  // namespace whorl
