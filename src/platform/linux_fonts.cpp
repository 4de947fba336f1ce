#include <fontconfig/fontconfig.h>

#include <memory>
#include <span>

#include "platform/installed_fonts.h"

namespace whorl {
namespace {

using FontSet = std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)>;

/// Every font, in the order in which the user's settings and language would have them stand in for a sans serif.
FontSet sorted_fonts(FcConfig* config, const char* wish) {
  const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> pattern(
      FcNameParse(reinterpret_cast<const FcChar8*>(wish)), FcPatternDestroy);
  FcConfigSubstitute(config, pattern.get(), FcMatchPattern);
  FcDefaultSubstitute(pattern.get());
  FcResult result = FcResultMatch;
  return {FcFontSort(config, pattern.get(), FcFalse, nullptr, &result), FcFontSetDestroy};
}

}  // namespace

std::vector<InstalledFont> fonts_that_may_have(char32_t character, bool bold) {
  static const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcInitLoadConfigAndFonts(),
                                                                            FcConfigDestroy);
  static const FontSet regular_fonts = sorted_fonts(config.get(), "sans-serif"),
                       bold_fonts = sorted_fonts(config.get(), "sans-serif:bold");
  const FontSet& sorted = bold ? bold_fonts : regular_fonts;
  std::vector<InstalledFont> fonts;
  for (FcPattern* font : sorted ? std::span(sorted->fonts, sorted->nfont) : std::span<FcPattern*>()) {
    FcCharSet* characters = nullptr;
    FcChar8* file = nullptr;
    FcBool coloured = FcFalse;
    int index = 0;
    FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
    FcPatternGetString(font, FC_FILE, 0, &file);
    FcPatternGetBool(font, FC_COLOR, 0, &coloured);
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    // The letters of a coloured font are layers or bitmaps, and their own outlines are empty.
    if (file != nullptr && coloured == FcFalse && FcCharSetHasChar(characters, character) != FcFalse)
      fonts.push_back({reinterpret_cast<const char*>(file), index});
  }
  return fonts;
}

}  // namespace whorl
