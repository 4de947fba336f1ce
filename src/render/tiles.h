#pragma once

#include <cstdint>
#include <vector>

#include "render/view_frame.h"

// A driver may refuse a very large texture, so a large picture is drawn in tiles. Each is a strip as wide as the
// picture. Passes that read their neighbours get rows past the tile's own, so the result is that of one piece.
namespace whorl {

struct Tile {
  /// The rows that it gives to the picture.
  Strip own;
  /// Those, and the rows on each side that the bloom and a stretch of the trails read.
  Strip padded;
};

/// From the bottom up. There is one if a texture of `texture_bytes` holds the picture, at `pixel_bytes` a pixel.
std::vector<Tile> tiles_of(Size picture, int pixel_bytes, std::int64_t texture_bytes);

/// The strip, and the rows that the view's clouds and glass read to draw it.
Strip with_rows_read(const Strip& strip, const ViewFrame& frame);

}  // namespace whorl
