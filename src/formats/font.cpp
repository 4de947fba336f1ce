#include "formats/font.h"

#include <stb_truetype.h>

#include <stdexcept>

#include "core/resources.h"

namespace whorl {

Font::Font(std::string_view file) : info_(std::make_unique<stbtt_fontinfo>()) {
  if (!stbtt_InitFont(info_.get(), reinterpret_cast<const unsigned char*>(file.data()), 0)) {
    throw std::runtime_error("the embedded font cannot be read");
  }
}

Font::~Font() = default;

const Font& Font::regular() {
  static const Font font(resource("fonts/Inter-Regular"));
  return font;
}

const Font& Font::semibold() {
  static const Font font(resource("fonts/Inter-SemiBold"));
  return font;
}

bool Font::has(char32_t character) const { return stbtt_FindGlyphIndex(info_.get(), static_cast<int>(character)) != 0; }

Glyph Font::glyph(char32_t character, float pixels, float shift) const {
  const float scale = stbtt_ScaleForMappingEmToPixels(info_.get(), pixels);
  const int index = stbtt_FindGlyphIndex(info_.get(), static_cast<int>(character));
  Glyph glyph;
  int right = 0, bottom = 0;
  stbtt_GetGlyphBitmapBoxSubpixel(info_.get(), index, scale, scale, shift, 0, &glyph.left, &glyph.top, &right, &bottom);
  glyph.size = {right - glyph.left, bottom - glyph.top};
  glyph.coverage.resize(static_cast<std::size_t>(glyph.size.width) * glyph.size.height);
  stbtt_MakeGlyphBitmapSubpixel(info_.get(), glyph.coverage.data(), glyph.size.width, glyph.size.height,
                                glyph.size.width, scale, scale, shift, 0, index);
  return glyph;
}

float Font::advance(char32_t character, char32_t next, float pixels) const {
  int units = 0;
  stbtt_GetCodepointHMetrics(info_.get(), static_cast<int>(character), &units, nullptr);
  if (next != 0)
    units += stbtt_GetCodepointKernAdvance(info_.get(), static_cast<int>(character), static_cast<int>(next));
  return static_cast<float>(units) * stbtt_ScaleForMappingEmToPixels(info_.get(), pixels);
}

float Font::width(std::u32string_view text, float pixels) const {
  float sum = 0;
  for (std::size_t i = 0; i < text.size(); ++i) sum += advance(text[i], i + 1 < text.size() ? text[i + 1] : 0, pixels);
  return sum;
}

}  // namespace whorl
