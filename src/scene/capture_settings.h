#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <optional>
#include <string>

#include "core/image.h"
#include "formats/numbers.h"

namespace whorl {

struct CaptureSettings {
  /// What the Capture panel is set to make.
  enum class Kind { kPicture, kPrint, kFilm, kFlipbook };

  /// Of pictures and films. Nothing for the window's own, or the stage's shape if that was given one.
  std::optional<Size> size;
  bool readouts = false;
  bool transparent = false;
  /// ".png" is a folder of numbered frames.
  std::string film_format = ".mp4";
  Fps fps;

  Kind kind = Kind::kPicture;
  double shutter = 0;
  int bits = 8;
  bool loop = false, reverse = false;

  /// In centimetres. It is 0 by 0 until the user chooses one.
  glm::vec2 paper{0};
  int dpi = 300;

  Size grid{8, 8}, cell{256, 256};
  bool fit = true, clear_cells = true;

  /// The chosen paper, or else one that is wide, upright or square as the stage is.
  [[nodiscard]] glm::vec2 paper_for(glm::vec2 stage) const {
    constexpr float kSquarish = 1.2f;
    if (paper.x > 0 && paper.y > 0) return paper;
    if (stage.x > kSquarish * stage.y) return {60, 40};
    return stage.y > kSquarish * stage.x ? glm::vec2(40, 60) : glm::vec2(50, 50);
  }
  [[nodiscard]] Size print_size(glm::vec2 stage) const {
    const glm::ivec2 pixels(glm::max(glm::round(paper_for(stage) * (static_cast<float>(dpi) / 2.54f)), 1.0f));
    return {pixels.x, pixels.y};
  }
  friend bool operator==(const CaptureSettings&, const CaptureSettings&) = default;
};

}  // namespace whorl
