#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/draw_list.h"

// A slow window draws only some of the particles. Each has a fixed rank, so the sample is spread evenly
// over the list, whatever its order, and stays the same from frame to frame.
namespace whorl {

/// Overlays are always drawn whole, and so are ribbons, whose points join up, and clouds, which thin themselves.
inline bool can_be_thinned(const Layer& layer) {
  return !layer.style.on_top && layer.style.shape != "ribbon" && layer.style.shape != "cloud";
}

/// All the marks if there are at most `most`, or else about that many, copied into `scratch`. Strokes with no
/// light may be left out as well.
std::span<const Stroke> even_sample(std::span<const Stroke> strokes, std::size_t most, std::vector<Stroke>& scratch);
/// The lines of one trail stay or go together.
std::span<const PackedSprite> even_sample(const Layer& layer, std::size_t most, std::vector<PackedSprite>& scratch);

/// A trail of many lines counts once.
std::size_t particles_in(const Layer& layer);

}  // namespace whorl
