#include "render/thinning.h"

#include <cstdint>

namespace whorl {
namespace {

/// Unlit strokes cost a software renderer as much as lit ones, so they are filtered out of lists up to this long. A
/// longer list implies a graphics card, which discards them faster itself.
constexpr std::size_t kMostFiltered = 200'000;

std::uint32_t trail_of(const PackedSprite& line) { return line.hue_shade_variant >> 17; }

/// Whether a particle is among `most` of `all`. The fractions of the multiples of the golden ratio are even over any
/// run of numbers, and over any stride.
auto sampler(std::size_t most, std::size_t all) {
  constexpr std::uint32_t kGoldenFraction = 0x9e3779b9;
  const std::uint64_t share = most >= all ? std::uint64_t{1} << 32 : (std::uint64_t{most} << 32) / all;
  return [share](std::size_t particle) { return static_cast<std::uint32_t>((particle + 1) * kGoldenFraction) < share; };
}

}  // namespace

std::span<const Stroke> even_sample(std::span<const Stroke> strokes, std::size_t most, std::vector<Stroke>& scratch) {
  if (strokes.size() <= most && strokes.size() > kMostFiltered) return strokes;
  const auto sampled = sampler(most, strokes.size());
  scratch.clear();
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    if (sampled(i) && strokes[i].light() != 0) scratch.push_back(strokes[i]);
  }
  return scratch;
}

std::span<const PackedSprite> even_sample(const Layer& layer, std::size_t most, std::vector<PackedSprite>& scratch) {
  const std::span<const PackedSprite> sprites = layer.sprites;
  if (sprites.size() <= most || !can_be_thinned(layer)) return sprites;
  const auto sampled = sampler(most, sprites.size());
  const bool lines = layer.style.shape == "line";
  scratch.clear();
  for (std::size_t i = 0; i < sprites.size(); ++i) {
    if (sampled(lines ? trail_of(sprites[i]) : i)) scratch.push_back(sprites[i]);
  }
  return scratch;
}

std::size_t particles_in(const Layer& layer) {
  if (layer.style.shape != "line") return layer.sprites.size();
  std::size_t trails = 0;
  for (std::size_t i = 0; i < layer.sprites.size(); ++i) {
    if (i == 0 || trail_of(layer.sprites[i]) != trail_of(layer.sprites[i - 1])) ++trails;
  }
  return trails;
}

}  // namespace whorl
