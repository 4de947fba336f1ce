#pragma once

#include <glm/vec2.hpp>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "shapes/letter_spacing.h"

namespace whorl {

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

  /// Returns the words to save. If they are `secret`, each letter is replaced by one of Unicode's private characters,
  /// which then takes the very same place.
  std::string add(const std::string& words, bool secret);
  [[nodiscard]] const LetterSpacing& needed() const { return needed_; }

 private:
  LetterSpacing known_, needed_;
  bool any_script_;
  /// By a letter's characters and its embedding level.
  std::map<std::pair<std::u32string, int>, char32_t> cipher_;
};

}  // namespace whorl
