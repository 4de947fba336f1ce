#pragma once

#include <map>
#include <string>
#include <string_view>

namespace whorl {

/// The width, in ems, of the box that stands for a character which the font lacks.
inline constexpr float kBoxAdvance = 0.66f;
/// A wider letter, such as a long syllable, is set smaller, so as to fit its sprite.
inline constexpr float kWidestLetter = 1.45f;

/// How far each letter stands from the next. It is all that the places of letters take from the font, and the font
/// differs a little from system to system, so a take records it.
class LetterSpacing {
 public:
  LetterSpacing() = default;
  /// Reads what text() wrote. Throws InputError.
  explicit LetterSpacing(std::string_view text);

  /// In ems; `next` is 0 where no letter follows. A pair that is not yet known is measured in the font, and kept.
  float advance(char32_t character, char32_t next = 0);

  void set(char32_t character, char32_t next, float ems) { advances_[{character, next}] = ems; }
  void set_installed_width(const std::u32string& letter, float ems) { installed_widths_[letter] = ems; }

  /// Whether a letter comes from an installed font, as it does where Inter lacks it. What was recorded overrules what
  /// this system's Inter has.
  [[nodiscard]] bool is_installed(const std::u32string& letter) const;
  /// The width of such a letter, in ems. It is measured and kept as a pair is.
  float installed_width(const std::u32string& letter);

  /// Like "83 116 0.64, 116 0 0.37": the code points of each known pair, and its advance. An installed
  /// letter is like "2325+2367 - 0.81": its code points, and its width.
  [[nodiscard]] std::string text() const;

 private:
  std::map<std::pair<char32_t, char32_t>, float> advances_;
  std::map<std::u32string, float> installed_widths_;
};

}  // namespace whorl
