#pragma once

#include <limits>
#include <span>
#include <vector>

#include "render/native/raster.h"

// Linear filtering, which is separable: first along one axis, and then along the other.
namespace whorl::native {

/// A stretch of an axis, and the length of all of it.
struct Run {
  int first = 0, length = 0, whole = length;
};

/// For each place along one axis of a result, the places of the source that it mixes.
struct Taps {
  /// Spreads a run of the source over a run of the result. A place is the mean of linear samples at these offsets from
  /// its middle, in the source's pixels.
  /// Either run may reach past its axis. Places before `low`, or from `high` on, get nothing.
  Taps(Run source, Run result, std::span<const float> offsets, int low = 0, int high = std::numeric_limits<int>::max());
  /// The whole of one over the whole of the other.
  Taps(int source, int result, std::span<const float> offsets) : Taps(Run{0, source}, Run{0, result}, offsets) {}

  int length;
  /// One entry for each tap, with an index and a weight for each place.
  std::vector<Column<std::int32_t>> indices;
  std::vector<Column<float>> weights;
};

inline constexpr std::array<float, 1> kAtTheMiddle{0};

/// Makes `to` the filtered rows of `from`. The channels after the first `channels` mean nothing.
void filter_across(const Canvas& from, const Taps& taps, int channels, Canvas& to);
/// Adds the filtered columns of `from`, times `weight`, to a canvas of the same width.
void add_down(const Canvas& from, const Taps& taps, float weight, Canvas& to);
/// Adds a canvas of the same size.
void add(const Canvas& from, float weight, Canvas& to);

/// A box of pixels as OpenGL gives them, in half floats.
struct Halves {
  /// It is widened to whole vectors.
  void resize(const PixelBox& to) {
    box = to;
    box.low.x -= box.low.x % static_cast<int>(kMaxLanes);
    rgba.resize(std::max(rgba.size(), 4 * row_length() * (box.high.y - box.low.y)));
  }
  [[nodiscard]] std::size_t row_length() const { return padded(box.high.x - box.low.x); }

  PixelBox box;
  std::vector<std::uint16_t> rgba;
};
void lay(const Halves& halves, Canvas& canvas);

}  // namespace whorl::native
