#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.h"

// Words in any script and direction. What the chosen font lacks comes from the fonts that the system has installed.
namespace whorl {

struct Glyph {
  Size size;
  /// From the pen, which is on the baseline, to the bitmap's top left. y is down.
  int left = 0, top = 0;
  /// A byte a pixel, top row first.
  std::vector<std::uint8_t> coverage;
};

/// The embedded Inter, a character at a time. `pixels` is the height of the em. Thread-safe.
class Font {
 public:
  static Font regular() { return Font(false); }
  static Font semibold() { return Font(true); }

  [[nodiscard]] bool has(char32_t character) const;
  /// `shift` moves it right by a part of a pixel.
  [[nodiscard]] Glyph glyph(char32_t character, float pixels, float shift = 0) const;
  /// How far the pen moves, with kerning against the next character, which may be 0.
  [[nodiscard]] float advance(char32_t character, char32_t next, float pixels) const;
  [[nodiscard]] float width(std::u32string_view text, float pixels) const;

 private:
  explicit Font(bool semibold) : semibold_(semibold) {}

  bool semibold_;
};

struct Lettering {
  /// White, with the letters as its alpha. Its longer side is about 2,048 pixels at most.
  Image picture;
  /// The characters that no font has, once each.
  std::u32string missing;
};

/// The names of a font's faces, with the default first. A collection or a variable font has several. Throws InputError.
std::vector<std::string> face_names(std::string_view font, const std::string& name);
/// Its index among those names, in any letter case.
std::optional<std::size_t> face_named(std::string_view face, const std::vector<std::string>& names);

/// Sets UTF-8 words in centred lines. `font` is a TrueType or OpenType file, which messages call `name`. `face` is one
/// of its faces; any other gives the default, which is the nearest to Regular. Throws InputError.
Lettering set_lettering(std::string_view words, std::string_view font, const std::string& name,
                        std::string_view face = {});

struct ShapedLetter {
  Glyph glyph;
  /// How far the pen moves, in ems.
  float advance = 0;
  /// No font has it.
  bool missing = false;
};

/// One letter with its marks, in the weight of Font::semibold. `pixels` is the height of the em; at 0 it is only
/// measured.
ShapedLetter shape_letter(std::u32string_view characters, float pixels);

/// A character's form and direction among its neighbours, for text whose letters are then drawn one by one.
struct CharacterInContext {
  /// An Arabic letter's joined form, or a bracket that faces the way of its text.
  char32_t form;
  /// Its embedding level (Unicode's annex 9). An odd one runs from right to left.
  int level;
  /// It is a mark on the letter before it, or makes one syllable with that.
  bool continues;
};

/// One for each character, in the order in which they were typed.
std::vector<CharacterInContext> in_context(std::u32string_view text);

}  // namespace whorl
