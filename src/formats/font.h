#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "core/image.h"

struct stbtt_fontinfo;

namespace whorl {

struct Glyph {
  Size size;
  /// From the pen, which is on the baseline, to the bitmap's top left. y is down.
  int left = 0, top = 0;
  /// A byte a pixel, top row first.
  std::vector<std::uint8_t> coverage;
};

/// The embedded Inter. `pixels` is the height of the em.
class Font {
 public:
  static const Font& regular();
  static const Font& semibold();
  ~Font();

  [[nodiscard]] bool has(char32_t character) const;
  /// `shift` moves it right by a part of a pixel.
  [[nodiscard]] Glyph glyph(char32_t character, float pixels, float shift = 0) const;
  /// How far the pen moves, with kerning against the next character, which may be 0.
  [[nodiscard]] float advance(char32_t character, char32_t next, float pixels) const;
  [[nodiscard]] float width(std::u32string_view text, float pixels) const;

 private:
  explicit Font(std::string_view file);

  std::unique_ptr<stbtt_fontinfo> info_;
};

}  // namespace whorl
