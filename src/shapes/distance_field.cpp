#include "shapes/distance_field.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace whorl {
namespace {

/// Cells along a square picture's side. A long one has more, and fewer across.
constexpr float kFieldSide = 256, kLongestField = 640;
/// In the picture's longer sides. The margin around the picture is a little more.
constexpr float kFieldReach = 0.16f, kFieldMargin = 0.185f;
constexpr float kUnreached = 1e12f;

/// Calls change(line) for a copy of each row, and then of each column, and writes it back.
template <typename Change>
void for_lines(std::vector<float>& grid, glm::ivec2 cells, const Change& change) {
  for (int axis = 0; axis < 2; ++axis) {
    std::vector<float> line(cells[axis]);
    const std::size_t along = axis == 0 ? 1 : cells.x, across = axis == 0 ? cells.x : 1;
    for (std::size_t i = 0; i < static_cast<std::size_t>(cells[1 - axis]); ++i) {
      for (std::size_t j = 0; j < line.size(); ++j) line[j] = grid[i * across + j * along];
      change(line);
      for (std::size_t j = 0; j < line.size(); ++j) grid[i * across + j * along] = line[j];
    }
  }
}

// The distance transform (Felzenszwalb and Huttenlocher 2012):  D(p) = min over q of (p − q)² + f(q)
//   It is the lower envelope of a parabola at each q, taken along one axis and then the other.
void transform_to_squared_distances(std::vector<float>& grid, glm::ivec2 cells) {
  struct Parabola {
    double place, height, start;
  };
  std::vector<Parabola> envelope;
  for_lines(grid, cells, [&](std::vector<float>& line) {
    envelope.clear();
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (line[i] >= kUnreached) continue;
      Parabola next{static_cast<double>(i), line[i], -1e9};
      for (; !envelope.empty(); envelope.pop_back()) {
        const Parabola& last = envelope.back();
        next.start = ((next.height - last.height) / (next.place - last.place) + next.place + last.place) / 2;
        if (next.start > last.start) break;
      }
      envelope.push_back(next);
    }
    for (std::size_t i = 0, k = 0; i < line.size() && !envelope.empty(); ++i) {
      const auto place = static_cast<double>(i);
      while (k + 1 < envelope.size() && envelope[k + 1].start < place) ++k;
      line[i] = static_cast<float>((place - envelope[k].place) * (place - envelope[k].place) + envelope[k].height);
    }
  });
}

/// Three box filters come near to a Gaussian with σ = √(r (r + 1)).
std::vector<float> blurred(std::vector<float> grid, glm::ivec2 cells, int radius, int passes = 3) {
  std::vector<double> sums(std::max(cells.x, cells.y) + 2 * radius + 1);
  for_lines(grid, cells, [&](std::vector<float>& line) {
    const auto length = static_cast<int>(line.size());
    for (int pass = 0; pass < passes; ++pass) {
      double sum = 0;
      for (int i = 0; i < length + 2 * radius; ++i) sums[i + 1] = sum += line[std::clamp(i - radius, 0, length - 1)];
      for (int i = 0; i < length; ++i)
        line[i] = static_cast<float>((sums[i + 2 * radius + 1] - sums[i]) / (2 * radius + 1));
    }
  });
  return grid;
}

}  // namespace

DistanceField::DistanceField(const Image& picture) {
  const glm::vec2 pixels(picture.size.width, picture.size.height);
  const float longer = std::max(pixels.x, pixels.y), shorter = std::min(pixels.x, pixels.y);
  per_cell_ = std::floor(std::min(kFieldSide * std::sqrt(std::sqrt(longer / shorter)), kLongestField));
  const glm::ivec2 inner = glm::max(glm::ivec2(pixels / longer * per_cell_ + 0.5f), 1);
  const auto margin = static_cast<int>(kFieldMargin * per_cell_);
  cells_ = inner + 2 * margin;
  half_ = (glm::vec2(cells_) / 2.0f - 1.51f) / per_cell_;

  // A cell that the rim crosses starts from the distance that its cover implies.
  const Image covers = resized(picture, {inner.x, inner.y});
  float most = 1;
  for (std::size_t at = 3; at < covers.rgba.size(); at += 4) most = std::max<float>(most, covers.rgba[at]);
  std::vector<float> outside(static_cast<std::size_t>(cells_.x) * cells_.y, kUnreached), inside(outside.size(), 0);
  for (int y = 0; y < inner.y; ++y) {
    for (int x = 0; x < inner.x; ++x) {
      const float depth = static_cast<float>(covers.alpha(x, y)) / most - 0.5f;
      const std::size_t i = (y + margin) * cells_.x + x + margin;
      outside[i] = depth == -0.5f ? kUnreached : depth < 0 ? depth * depth : 0;
      inside[i] = depth == 0.5f ? kUnreached : depth > 0 ? depth * depth : 0;
    }
  }
  transform_to_squared_distances(outside, cells_);
  transform_to_squared_distances(inside, cells_);
  values_.resize(outside.size());
  for (std::size_t i = 0; i < values_.size(); ++i) values_[i] = std::sqrt(outside[i]) - std::sqrt(inside[i]);

  // The distance has a crease wherever two parts of the rim are equally near, and a flow would jump there. So it is
  // blurred, the more the further it is from the rim, which stays where it is.
  values_ = blurred(values_, cells_, 1, 1);
  const std::vector<float> near = blurred(values_, cells_, 1, 2), far = blurred(values_, cells_, 6);
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const float smooth =
        glm::mix(near[i], far[i], glm::smoothstep(1.0f, 22.0f, far[i]) * glm::smoothstep(0.0f, 6.0f, near[i]));
    values_[i] = glm::mix(values_[i], smooth, glm::smoothstep(-1.5f, 0.5f, values_[i])) / per_cell_;
  }
}

float DistanceField::reach() { return kFieldReach; }

DistanceField::Sample DistanceField::at(glm::vec2 point) const {
  const glm::vec2 nearest = glm::min(glm::max(point, -half_), half_), beyond = point - nearest;
  const Sample found = within_at(nearest);
  if (nearest == point) return found;
  const float further = std::max(glm::length(beyond), 1e-20f);
  return {found.distance + further, beyond / further};
}

}  // namespace whorl
