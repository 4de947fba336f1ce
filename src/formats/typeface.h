#pragma once

#include <ft2build.h>
#include <hb.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "platform/installed_fonts.h"
#include FT_FREETYPE_H

// One face of a font, as FreeType and HarfBuzz hold it. Only lettering.cpp needs this.
namespace whorl {

template <auto Destroy>
struct Destroyer {
  void operator()(auto* thing) const { Destroy(thing); }
};
template <typename Thing, auto Destroy>
using Owned = std::unique_ptr<Thing, Destroyer<Destroy>>;

/// A font of a collection, or a named instance of a variable font.
struct FontFace {
  /// Like "Bold Italic", or "Noto Sans CJK JP Bold" where the file has several families.
  std::string name;
  /// FreeType's: the font in the low 16 bits, and the instance, from 1, above them.
  long index = 0;
};

/// The one that is nearest to Regular comes first. Throws InputError.
std::vector<FontFace> faces_in(FT_Library library, std::string_view font, const std::string& name);

struct Typeface {
  /// `font` must outlive it. Throws InputError.
  Typeface(FT_Library library, std::string_view font, const std::string& file, long index);

  [[nodiscard]] bool has(std::u32string_view characters) const;
  /// From 100, which is thin, to 900.
  [[nodiscard]] int weight() const;

  std::string name;
  Owned<FT_FaceRec_, FT_Done_Face> outlines;
  Owned<hb_font_t, hb_font_destroy> shaping;
};

/// The system's best font that has all these characters, in about this weight. Null if it has none.
std::unique_ptr<Typeface> installed_typeface(FT_Library library, std::u32string_view characters, int weight);

}  // namespace whorl
