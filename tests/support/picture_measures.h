#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <vector>

#include "capture/picture.h"
#include "core/function_ref.h"

// How well a picture answers a drag, and how much fine detail it has. They need a current Context.
namespace whorl {

/// At 1280×720, where a pixel is a stage unit.
inline Image picture_at(const Segment& segment, std::int64_t tick) {
  PictureJob job(segment, tick, {});
  while (job.advance()) {
  }
  return job.image();
}

inline double mean_difference(const Image& a, const Image& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.rgba.size(); ++i) {
    if (i % 4 != 3) sum += std::abs(a.rgba[i] * a.rgba[i | 3] - b.rgba[i] * b.rgba[i | 3]) / 255.0;
  }
  return sum / (0.75 * static_cast<double>(a.rgba.size()));
}

/// A press at `from`, and a straight drag that has reached `to` a tenth of a second later.
struct QuickDrag {
  static constexpr std::int64_t kTicks = 6;
  glm::vec2 from, to;
  std::int64_t press = 60;
};

/// The share of the pixels within 40 units of the path that differ, in any channel, by over 32 levels from `undragged`:
/// the picture of the same scene at the drag's last tick. `counts` may leave some pixels out.
inline double drag_answer(
    const Scene& scene, const QuickDrag& drag, const Image& undragged,
    FunctionRef<bool(glm::vec2)> counts = [](glm::vec2 /*pixel*/) { return true; }) {
  const std::int64_t end = drag.press + QuickDrag::kTicks;
  const Image dragged =
      picture_at({.scene = scene,
                  .pointer = {{.tick = drag.press, .position = drag.from, .down = true, .glides = true},
                              {.tick = end, .position = drag.to, .down = true}}},
                 end);
  const glm::vec2 path = drag.to - drag.from;
  double near = 0, changed = 0;
  constexpr float kReach = 40;
  const glm::ivec2 low = glm::max(glm::min(drag.from, drag.to) - kReach - 1.0f, 0.0f);
  const glm::ivec2 high = glm::max(drag.from, drag.to) + kReach + 1.0f;
  for (int y = low.y; y < std::min(high.y, dragged.size.height); ++y) {
    for (int x = low.x; x < std::min(high.x, dragged.size.width); ++x) {
      const glm::vec2 pixel = glm::vec2(x, y) + 0.5f;
      const float along = std::clamp(glm::dot(pixel - drag.from, path) / glm::dot(path, path), 0.0f, 1.0f);
      if (glm::distance(pixel, drag.from + path * along) > kReach || !counts(pixel)) continue;
      int most = 0;
      for (int c = 0; c < 3; ++c) most = std::max(most, std::abs(dragged.pixel(x, y)[c] - undragged.pixel(x, y)[c]));
      near += 1;
      changed += most > 32 ? 1 : 0;
    }
  }
  return changed / near;
}

/// The share of the pixels whose grey (Rec. 601) differs by over 6 levels from a Gaussian blur with σ = 2.
inline double fine_detail(const Image& image) {
  const int width = image.size.width, height = image.size.height;
  std::vector<float> grey(image.rgba.size() / 4);
  for (std::size_t i = 0; i < grey.size(); ++i) {
    grey[i] =
        glm::dot(glm::vec3(image.rgba[4 * i], image.rgba[4 * i + 1], image.rgba[4 * i + 2]), {0.299f, 0.587f, 0.114f});
  }
  std::array<float, 13> weights{};
  float total = 0;
  for (int k = -6; k <= 6; ++k) total += weights[k + 6] = std::exp(static_cast<float>(-k * k) / 8);
  std::vector<float> across(grey.size());
  double detailed = 0;
  for (int i = 0; i < width * height; ++i) {
    for (int k = -6; k <= 6; ++k)
      across[i] += weights[k + 6] / total * grey[i - i % width + std::clamp(i % width + k, 0, width - 1)];
  }
  for (int i = 0; i < width * height; ++i) {
    float blurred = 0;
    for (int k = -6; k <= 6; ++k)
      blurred += weights[k + 6] / total * across[std::clamp(i / width + k, 0, height - 1) * width + i % width];
    detailed += std::abs(grey[i] - blurred) > 6 ? 1 : 0;
  }
  return detailed / static_cast<double>(grey.size());
}

/// The gradient of the sum of the channels, by Scharr's differences, which keep the direction of a thin line.
inline glm::vec2 grey_slope(const Image& image, int x, int y) {
  const auto grey = [&](int dx, int dy) {
    const auto* pixel = image.pixel(x + dx, y + dy);
    return pixel[0] + pixel[1] + pixel[2];
  };
  return {10 * (grey(1, 0) - grey(-1, 0)) + 3 * (grey(1, 1) - grey(-1, 1) + grey(1, -1) - grey(-1, -1)),
          10 * (grey(0, 1) - grey(0, -1)) + 3 * (grey(1, 1) - grey(1, -1) + grey(-1, 1) - grey(-1, -1))};
}

/// The share of the pixels with every channel at 250 or more.
inline double clipped_to_white(const Image& image) {
  double white = 0;
  for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
    white += std::min({image.rgba[at], image.rgba[at + 1], image.rgba[at + 2]}) >= 250 ? 1 : 0;
  }
  return white / (image.size.width * image.size.height);
}

}  // namespace whorl
