#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>
#include <numeric>

#include "core/marks.h"
#include "modes/smoke/cloud.h"
#include "noise/noise.h"

namespace whorl::smoke {
namespace {

constexpr int kPuffsAcross = 4;
constexpr int kPuffPixels = 96;

void paint_puff(Image& atlas, int cell) {
  const NoiseParams folds{
      .type = NoiseType::kPerlin, .frequency = 1.1f, .octaves = 4, .persistence = 0.5f, .turbulence = true};
  const Noise billows(folds, {}, cell, NoiseClock());
  std::array<float, kPuffPixels> x{}, y{}, height{}, slope_x{}, slope_y{};
  const auto place = [](int pixel) { return (2 * static_cast<float>(pixel) + 1) / kPuffPixels - 1; };
  for (int i = 0; i < kPuffPixels; ++i) x[i] = place(i);
  for (int row = 0; row < kPuffPixels; ++row) {
    y.fill(place(row));
    billows.sample({x.data(), y.data()}, kPuffPixels, {height.data(), {slope_x.data(), slope_y.data()}});
    for (int i = 0; i < kPuffPixels; ++i) {
      const glm::vec2 at(x[i], y[i]);
      const float bump = height[i] / billows.rms_value();
      // The billows eat into the outline, and it all ends before the cell's edge, so that mipmaps do not bleed.
      const float body = glm::smoothstep(0.0f, 1.0f, 1.2f - 1.3f * glm::length(at) + 0.24f * bump);
      const float density = body * glm::smoothstep(0.98f, 0.75f, glm::length(at));
      const glm::vec2 normal = at * 0.7f - glm::vec2(slope_x[i], slope_y[i]) * (0.65f / billows.rms_slope());
      std::uint8_t* pixel = atlas.pixel(cell % kPuffsAcross * kPuffPixels + i, cell / kPuffsAcross * kPuffPixels + row);
      const glm::vec4 texel(normal * 0.5f + 0.5f, 0.5f + 0.2f * bump, density);
      for (int channel = 0; channel < 4; ++channel) pixel[channel] = static_cast<std::uint8_t>(to_byte(texel[channel]));
    }
  }
}

constexpr int kCloudPixels = 384;

/// The wisps are a noise that a curl noise has carried for a while, as the air would have.
void paint_cloud_row(Image& image, int row) {
  const auto noise = [](float frequency, int octaves, float persistence, bool creased, std::uint32_t seed) {
    return Noise({.type = NoiseType::kPerlin,
                  .frequency = frequency,
                  .octaves = octaves,
                  .persistence = persistence,
                  .turbulence = creased},
                 {.length = kCloudPixels}, seed, NoiseClock());
  };
  const Noise billows = noise(5, 5, 0.46f, true, 1);
  const Noise wisps = noise(5, 3, 0.42f, false, 2);
  const Noise stream = noise(6, 1, 0.35f, false, 3);
  std::array<float, kCloudPixels> x{}, y{}, height{}, slope_x{}, slope_y{};
  const auto write = [&](const Noise& from, int channel) {
    from.sample({x.data(), y.data()}, kCloudPixels, {.value = height.data()});
    for (int i = 0; i < kCloudPixels; ++i) {
      image.pixel(i, row)[channel] = static_cast<std::uint8_t>(to_byte(0.5f + 0.17f * height[i] / from.rms_value()));
    }
  };
  std::iota(x.begin(), x.end(), 0.0f);
  y.fill(static_cast<float>(row));
  write(billows, 0);
  const float step = 2 / stream.rms_slope();
  for (int tick = 0; tick < 10; ++tick) {
    stream.sample({x.data(), y.data()}, kCloudPixels, {.gradient = {slope_x.data(), slope_y.data()}});
    for (int i = 0; i < kCloudPixels; ++i) {
      x[i] += step * slope_y[i];
      y[i] -= step * slope_x[i];
    }
  }
  write(wisps, 1);
}

}  // namespace

const std::shared_ptr<const Image>& cloud_texture() {
  static const std::shared_ptr<const Image> texture = [] {
    auto image = std::make_shared<Image>(Size{kCloudPixels, kCloudPixels});
    for (int row = 0; row < kCloudPixels; ++row) paint_cloud_row(*image, row);
    return image;
  }();
  return texture;
}

const std::shared_ptr<const Image>& puff_atlas() {
  static const std::shared_ptr<const Image> atlas = [] {
    auto image = std::make_shared<Image>(Size{kPuffsAcross * kPuffPixels, kPuffsAcross * kPuffPixels});
    for (int cell = 0; cell < kPuffsAcross * kPuffsAcross; ++cell) paint_puff(*image, cell);
    return image;
  }();
  return atlas;
}

}  // namespace whorl::smoke
