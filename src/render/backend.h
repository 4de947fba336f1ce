#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>

#include "render/recolouring.h"

namespace whorl {

/// A buffer of flat trails, and the weight that dims it to the present time.
struct FadedTrails {
  std::optional<Buffer> buffer;
  float weight = 0;
};

/// The linear light of a frame, from the bottom up. Any part may be missing.
struct Foreground {
  std::array<FadedTrails, 2> trails;
  bool soft = false, sharp = false;
  /// The soft part is lit smoke, in which only fire blooms.
  bool soft_is_cloud = false;
};

/// How a frame's meshes are drawn. A back end keeps the last smooth picture of them, which kAsBefore shows again.
enum class MeshEdges { kRough, kSmooth, kAsBefore };

/// The passes. The Renderer decides what is drawn and in which order, and a back end draws it: with OpenGL, or, where
/// OpenGL would be drawn by the processor anyway, with SIMD twins of the dearest shaders.
class Backend {
 public:
  struct Move {
    gl::Rect from, to;
  };

  virtual ~Backend() = default;

  /// Makes the buffer this size, and empty.
  virtual void clear(Buffer buffer, Size size) = 0;
  [[nodiscard]] virtual Size size_of(Buffer buffer) const = 0;
  /// Makes it this size, and keeps only these parts, stretched smoothly.
  virtual void stretch(Buffer buffer, Size size, std::span<const Move> moves) = 0;
  /// Writes the weighted sum of the trails into `sum`. `recolouring` may be null.
  virtual void add_up(const std::array<FadedTrails, 2>& trails, Buffer sum, const Recolouring* recolouring) = 0;

  /// These two are false if a DrawLimit left some marks out. `fade` weights a stroke's start and its end.
  virtual bool draw_strokes(const ViewFrame& frame, std::span<const Stroke> strokes, Deposit deposit,
                            glm::vec2 fade) = 0;
  virtual bool wipe(const ViewFrame& frame) = 0;

  /// A view's dye and its meshes replace what is under them, so they come first.
  virtual void draw_dye(const ViewFrame& frame) = 0;
  virtual void draw_meshes(const ViewFrame& frame, MeshEdges edges) = 0;
  virtual void draw_sprites(const ViewFrame& frame, const LayerStyle& style, std::span<const PackedSprite> sprites,
                            Deposit deposit) = 0;
  virtual void draw_cloud(const ViewFrame& frame, const Layer& layer) = 0;
  virtual void draw_glass(const ViewFrame& frame) = 0;
  virtual void draw_sheet(const ViewFrame& frame) = 0;

  /// Makes the picture, as premultiplied sRGB: bloom, the tone curve, dither and the background.
  virtual void finish(const Foreground& foreground, const Look& look, const Frame& frame, Size size) = 0;
  /// Lays a premultiplied image over the picture, with its bottom left corner at this pixel from the picture's.
  virtual void draw_card(const Image& card, glm::ivec2 corner, float opacity) = 0;

  /// As the Renderer's functions of these names, but they leave the picture premultiplied.
  virtual void read(Image& image) = 0;
  virtual void start_reading() = 0;
  virtual void finish_reading(Image& image) = 0;
  virtual void present(gl::Rect place) = 0;
};

/// The glow is a pyramid, blurred on the way down and up again (Jimenez, Next Generation Post Processing, 2014).
struct BloomPlan {
  static constexpr std::size_t kLevels = 4;
  /// A blur has four taps, this many of its source's texels from the middle each way.
  static constexpr float kReachDown = 0.9f, kReachUp = 0.6f;
  /// The weight of each level as it is added to the next finer one.
  static constexpr std::array<float, kLevels> kWeights = {0, 2, 0.8f, 0.8f};

  BloomPlan(const Foreground& foreground, const Look& look, Size picture) : strength(look.bloom / 5.88f) {
    // Pixels along the shorter side of the finest level. It is fixed, so that the glow is the same at any size.
    constexpr int kSide = 120;
    const float shrink = std::max(static_cast<float>(std::min(picture.width, picture.height)) / kSide,
                                  static_cast<float>(std::max(picture.width, picture.height)) / (8 * kSide));
    for (std::size_t i = 0; i < kLevels; ++i) {
      const auto side = [&](int pixels) {
        return static_cast<int>(std::ceil(static_cast<float>(pixels) / shrink / static_cast<float>(1 << i)));
      };
      sizes[i] = {side(picture.width), side(picture.height)};
    }
    // A tap takes in two pixels of every three, each way. A soft layer alone is smooth enough for one.
    if (foreground.sharp || foreground.trails[0].buffer)
      taps = std::clamp(static_cast<int>(std::ceil(shrink / 3)), 1, 8);
  }

  static bool wanted(const Look& look, const Frame& frame) {
    return frame.quality.bloom && look.bloom > 0 && !look.ink();
  }

  /// The factor for the finest level, in which the levels' weights add up to 5.88.
  float strength;
  std::array<Size, kLevels> sizes;
  /// The samples along each axis for one texel of the finest level.
  int taps = 1;
};

}  // namespace whorl
