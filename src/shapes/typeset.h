#pragma once

#include <glm/vec2.hpp>
#include <map>
#include <string>
#include <string_view>
#include <vector>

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

struct Letter {
  /// A character with any combining accents that follow it.
  std::u32string characters;
  /// In ems, from the middle of the whole text.
  glm::vec2 centre{0};
  /// It is drawn in one of the system's fonts, since Inter lacks it.
  bool installed = false;
  friend bool operator==(const Letter&, const Letter&) = default;
};

struct Typeset {
  std::vector<Letter> letters;
  /// The height of the em, in the units of the room that it was given.
  float em = 0;
  /// The characters that no font has, once each. They are drawn as boxes.
  std::u32string missing;
  /// The spacing that was given, with any further pairs that these words needed.
  LetterSpacing spacing;
};

/// Sets UTF-8 words in centred lines, with an em as near to `largest_em` as fits the room. Spaces are not letters.
/// With `any_script`, what Inter lacks comes from installed fonts, in its script's own forms and direction.
Typeset typeset(std::string_view words, float largest_em, glm::vec2 room, LetterSpacing spacing = {},
                bool any_script = true);

/// Gathers the spacing that a take's words need, from what is known or else from the fonts.
class SpacingRecorder {
 public:
  SpacingRecorder(LetterSpacing known, bool any_script) : known_(std::move(known)), any_script_(any_script) {}

  /// Returns the words to save. If they are `secret`, each letter is replaced by a private-use character with the same
  /// spacing, so that the take replays without giving them away.
  std::string add(const std::string& words, bool secret);
  [[nodiscard]] const LetterSpacing& needed() const { return needed_; }

 private:
  LetterSpacing known_, needed_;
  bool any_script_;
  /// By a letter's characters and its embedding level.
  std::map<std::pair<std::u32string, int>, char32_t> cipher_;
};

}  // namespace whorl
