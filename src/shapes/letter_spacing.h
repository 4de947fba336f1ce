#pragma once

#include <map>
#include <string>
#include <string_view>

namespace whorl {

/// The width, in ems, of the box that stands for a character which the font lacks.
inline constexpr float kBoxAdvance = 0.66f;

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
  /// Of each pair that is known.
  [[nodiscard]] const std::map<std::pair<char32_t, char32_t>, float>& advances() const { return advances_; }

  /// Like "83 116 0.64, 116 0 0.37": the code points of each known pair, and its advance.
  [[nodiscard]] std::string text() const;

 private:
  std::map<std::pair<char32_t, char32_t>, float> advances_;
};

}  // namespace whorl
