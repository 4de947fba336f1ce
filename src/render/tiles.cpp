#include "render/tiles.h"

#include <cmath>

#include "render/backend.h"

namespace whorl {
namespace {

/// The longest step toward the light in shaders/cloud_light.frag, in stage units.
constexpr float kCloudReach = 35;
/// shaders/solids/glass.frag bends a line of sight by at most 0.165 of the way to the ball's centre. The rest allows
/// for perspective.
constexpr float kGlassBend = 0.2f;

/// It starts at an even row, since derivatives are taken within squares of two by two pixels.
Strip rows_between(Size picture, float low, float high) {
  const auto height = static_cast<float>(picture.height);
  const int first = static_cast<int>(std::clamp(low, 0.0f, height)) / 2 * 2;
  return {picture, first, static_cast<int>(std::ceil(std::clamp(high, 0.0f, height))) - first};
}

}  // namespace

std::vector<Tile> tiles_of(Size picture, int pixel_bytes, std::int64_t texture_bytes) {
  if (std::int64_t{picture.width} * picture.height * pixel_bytes <= texture_bytes) return {{{picture}, {picture}}};
  // A quarter of what a texture of half floats could hold, which leaves room for the rows that passes read.
  const int rows = std::max(static_cast<int>(texture_bytes / 32 / picture.width) / 2 * 2, 2);
  const float padding = BloomPlan::shrink(picture) / 2 + 2;
  std::vector<Tile> tiles;
  for (int first = 0; first < picture.height; first += rows) {
    const Strip own{picture, first, std::min(rows, picture.height - first)};
    tiles.push_back(
        {own, rows_between(picture, static_cast<float>(own.first) - padding, static_cast<float>(own.end()) + padding)});
  }
  return tiles;
}

Strip with_rows_read(const Strip& strip, const ViewFrame& frame) {
  auto low = static_cast<float>(strip.first), high = static_cast<float>(strip.end());
  if (const std::optional<Glass>& glass = frame.view.solids.glass) {
    const glm::vec4 clip = frame.world_to_clip * glass->placement.between_ticks(frame.blend)[3];
    const float centre = (clip.y / std::max(clip.w, 1e-6f) + 1) / 2 * frame.pixels().y;
    low += std::min(kGlassBend * (centre - low), 0.0f) - 2;
    high += std::max(kGlassBend * (centre - high), 0.0f) + 2;
  }
  if (std::ranges::any_of(frame.view.layers, [](const Layer& layer) { return layer.style.shape == "cloud"; })) {
    const float reach = kCloudReach * frame.pixels_per_stage_unit() + 2;
    low -= reach;
    high += reach;
  }
  return rows_between(strip.whole, low, high);
}

}  // namespace whorl
