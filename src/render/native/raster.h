#pragma once

#include <hwy/base.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "core/column.h"
#include "core/function_ref.h"
#include "core/image.h"
#include "render/draw_limit.h"
#include "render/view_frame.h"

// What OpenGL does between a vertex shader and a fragment shader. raster-inl.h has the part that is SIMD.
namespace whorl::native {

/// A buffer of light in memory. Rows count from the bottom, as OpenGL's do, and each holds its red, green, blue and
/// alpha as four runs of values, stride() apart. A row is cleared only when it is first drawn in, so an empty one costs
/// nothing.
template <typename Value>
class CanvasOf {
 public:
  static constexpr int kChannels = 4;

  void clear(Size size) {
    size_ = size;
    // With room to read one vector past the end. It also keeps a row's channels from sharing cache sets.
    stride_ = static_cast<std::ptrdiff_t>(padded(size.width) + kMaxLanes);
    values_.resize(offset(size.height));
    lit_.assign(size.height, 0);
  }

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
  /// Null if it is empty.
  [[nodiscard]] const Value* row(int y) const { return lit_[y] ? &values_[offset(y)] : nullptr; }
  /// To draw in. Different rows may be edited in parallel.
  Value* edit(int y) {
    if (!lit_[y]) std::fill_n(overwrite(y), kChannels * stride_, Value{});
    return &values_[offset(y)];
  }
  /// The same, for a caller that sets the whole row.
  Value* overwrite(int y) {
    lit_[y] = 1;
    return &values_[offset(y)];
  }
  void prefetch(int y) const {
    constexpr std::ptrdiff_t kLine = 64 / sizeof(Value);
    for (std::ptrdiff_t i = 0; lit_[y] && i < kChannels * stride_; i += kLine) hwy::Prefetch(row(y) + i);
  }

 private:
  [[nodiscard]] std::size_t offset(int y) const { return static_cast<std::size_t>(y) * kChannels * stride_; }

  Size size_;
  std::ptrdiff_t stride_ = 0;
  Column<Value> values_;
  std::vector<std::uint8_t> lit_;
};

/// Half floats, as in OpenGL's buffers, which halves the memory traffic.
using Half = hwy::float16_t;
using Canvas = CanvasOf<Half>;

/// Pixels from `low` up to, not including, `high`.
struct PixelBox {
  glm::ivec2 low{0}, high{0};

  /// The viewport's pixels whose centres lie within `reach` of `centre`, each way.
  static PixelBox around(glm::vec2 centre, glm::vec2 reach, gl::Rect viewport);
  static PixelBox of(gl::Rect rect) {
    return {{rect.x, rect.y}, {rect.x + rect.size.width, rect.y + rect.size.height}};
  }
  [[nodiscard]] bool empty() const { return low.x >= high.x || low.y >= high.y; }
  void include(const PixelBox& other);
};

/// A parallelogram on the canvas, across which (u, v) runs from -1 to 1.
struct Footprint : PixelBox {
  Footprint() = default;
  /// It reaches from the middle to u = 1 by `half_u`, and to v = 1 by `half_v`.
  Footprint(glm::vec2 middle, glm::vec2 half_u, glm::vec2 half_v, gl::Rect viewport);

  glm::vec2 centre{0};
  /// The change of (u, v) for a pixel along x, and along y.
  glm::vec2 per_x{0}, per_y{0};
};

/// The box of a triangle, which is empty if it winds clockwise. A corner is (x, y, 1), negated behind the eye.
struct Triangle : PixelBox {
  Triangle() = default;
  /// `spread` is how far a pixel's samples lie from its centre.
  Triangle(const std::array<glm::vec3, 3>& corners, gl::Rect viewport, float spread = 0);

  /// 1 / (2 × its area in pixels).
  float per_area = 0;
};

/// A point of the world on the canvas.
struct Projected {
  Projected(const ViewFrame& frame, glm::vec3 point) {
    const glm::vec4 clip = frame.world_to_clip * glm::vec4(point, 1);
    const glm::vec3 share = glm::vec3(clip) * (0.5f / clip.w) + 0.5f;
    pixel = glm::vec2(frame.viewport.x, frame.viewport.y) + glm::vec2(share) * frame.pixels();
    depth = share.z;
    w = clip.w;
  }

  glm::vec2 pixel;
  /// From 0 to 1 between the near and the far plane.
  float depth;
  float w;
};

/// OpenGL puts corners on a grid of 1/256 pixel, where sums are exact, so that neighbours share their edges.
inline glm::vec2 on_subpixel_grid(glm::vec2 pixel) { return glm::floor(pixel * 256.0f + 0.5f) / 256.0f; }

/// Where marks go, and how.
struct Brush {
  Canvas& canvas;
  Deposit deposit;
  float exposure = 1;
  /// The meshes' depths, in rows of the canvas's stride, for a deposit that tests them.
  const float* depths = nullptr;
};

/// The rows that one thread draws at a time: few enough to stay in its cache.
inline constexpr int kBandRows = 16;

/// Calls body(y) for each row from `low` up to `high`, in parallel bands.
void for_rows(int low, int high, FunctionRef<void(int y)> body);

/// Some rows of the canvas, and the marks that touch them, in order.
struct Band {
  int low, high;
  std::span<const std::uint32_t> marks;
};

/// Calls draw(band) in parallel for the bands that the boxes touch.
void for_bands(std::size_t count, FunctionRef<const PixelBox&(std::size_t)> box_of, int rows,
               FunctionRef<void(const Band&)> draw);

/// place(i) makes the i-th Mark, which is a PixelBox, and draw(marks, band) draws them. False if a DrawLimit left some
/// out.
template <typename Mark, typename Value, typename Place, typename Draw>
bool draw_marks(std::size_t count, const CanvasOf<Value>& canvas, const Place& place, const Draw& draw) {
  constexpr std::size_t kMostAtOnce = 1 << 16;
  std::vector<Mark> marks;
  return DrawLimit::in_slices(count, kMostAtOnce, [&](std::size_t first, std::size_t slice) {
    marks.clear();
    marks.reserve(slice);
    for (std::size_t i = first; i < first + slice; ++i) {
      if (const Mark mark = place(i); !mark.empty()) marks.push_back(mark);
    }
    for_bands(
        marks.size(), [&](std::size_t i) -> const PixelBox& { return marks[i]; }, canvas.size().height,
        [&](const Band& band) {
          // Prefetching whole rows is much faster than a cache miss for each mark.
          const bool dense = std::ssize(band.marks) > canvas.size().width / 16;
          for (int y = band.low; dense && y < band.high; ++y) canvas.prefetch(y);
          draw(marks.data(), band);
        });
  });
}

}  // namespace whorl::native
