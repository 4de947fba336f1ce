#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <optional>
#include <string>

#include "core/image.h"
#include "formats/numbers.h"

namespace whorl {

struct CaptureSettings {
  /// What the Capture tab is set to make.
  enum class Kind { kPicture, kPrint, kFilm, kFlipbook };

  /// Of pictures and films. Nothing for the window's own.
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

  /// In centimetres.
  glm::vec2 paper{60, 40};
  int dpi = 300;

  Size grid{8, 8}, cell{256, 256};
  bool fit = true, clear_cells = true;

  [[nodiscard]] Size print_size() const {
    const glm::ivec2 pixels(glm::max(glm::round(paper * (static_cast<float>(dpi) / 2.54f)), 1.0f));
    return {pixels.x, pixels.y};
  }
  friend bool operator==(const CaptureSettings&, const CaptureSettings&) = default;
};

}  // namespace whorl
