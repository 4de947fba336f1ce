#pragma once

#include "render/bloom.h"
#include "render/native/resample.h"

namespace whorl::native {

/// A Foreground's canvases, of which the missing ones are null.
struct Layers {
  const Canvas *trails = nullptr, *more_trails = nullptr, *soft = nullptr, *sharp = nullptr;
};

/// What the finish of a row needs.
struct Finishing {
  /// The soft layer is as wide as the picture, and these say which of its rows make up a row of the picture.
  Layers layers;
  const Taps* soft_rows = nullptr;
  glm::vec2 trail_weights{0};
  float exposure = 1, fade = 1;
  bool ink = false, trails_saturate = false, true_tone = false, only_fire = false;
  glm::vec4 background{0};
  /// The bloom, already as wide as the picture, and its strength.
  const Canvas* glow = nullptr;
  float glow_strength = 0;
};

/// The twin of FinishPass.
class Finisher {
 public:
  /// The picture, which must have its size, gets premultiplied sRGB.
  void draw(const Foreground& foreground, Layers layers, const Look& look, const Frame& frame, Image& picture);

 private:
  void bloom(const Finishing& finishing, const BloomPlan& plan, Size picture);
  /// Adds `from`, stretched over `to` and blurred.
  void add_filtered(const Canvas& from, std::span<const float> offsets, int channels, float weight, Canvas& to);

  /// For the trails and the soft layer, when they are not of the picture's size.
  std::array<Canvas, 2> fitted_;
  Canvas soft_;
  std::array<Canvas, BloomPlan::kLevels> levels_;
  Canvas half_done_, glow_;
};

/// Copies a row of pixels, with red and blue exchanged.
void swap_red_and_blue(const std::uint8_t* from, int pixels, std::uint8_t* to);

}  // namespace whorl::native
