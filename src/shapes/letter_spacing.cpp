#include "shapes/letter_spacing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "core/error.h"
#include "core/text.h"
#include "formats/lettering.h"
#include "formats/numbers.h"

namespace whorl {

LetterSpacing::LetterSpacing(std::string_view text) {
  constexpr float kWidestAdvance = 100;
  const auto code = [](std::string_view word) {
    return static_cast<char32_t>(checked_whole_number("a letter's code", word, 0, 0x10ffff));
  };
  std::istringstream entries{std::string(text)};
  for (std::string entry; std::getline(entries, entry, ',');) {
    std::string character, next, number, extra;
    std::istringstream(entry) >> character >> next >> number >> extra;
    const float ems = parse_float(number).value_or(NAN);
    if (!(std::abs(ems) <= kWidestAdvance) || !extra.empty()) {
      throw InputError("", in_quotes(entry) + " is not the codes of two letters and their distance in ems");
    }
    if (next == "-") {
      std::u32string letter;
      for (const std::string_view word : words_of(character, "+")) letter += code(word);
      installed_widths_[letter] = ems;
    } else {
      advances_[{code(character), code(next)}] = ems;
    }
  }
}

float LetterSpacing::advance(char32_t character, char32_t next) {
  const auto [known, fresh] = advances_.try_emplace({character, next}, kBoxAdvance);
  const Font& font = Font::semibold();
  if (fresh && font.has(character)) known->second = font.advance(character, font.has(next) ? next : 0, 1);
  return known->second;
}

bool LetterSpacing::is_installed(const std::u32string& letter) const {
  if (installed_widths_.contains(letter)) return true;
  const auto recorded = advances_.find({letter[0], 0});
  return !Font::semibold().has(letter[0]) && (recorded == advances_.end() || recorded->second == kBoxAdvance);
}

float LetterSpacing::installed_width(const std::u32string& letter) {
  const auto [known, fresh] = installed_widths_.try_emplace(letter, kBoxAdvance);
  if (!fresh) return known->second;
  if (const ShapedLetter shaped = shape_letter(letter, 0); !shaped.missing)
    known->second = std::clamp(shaped.advance, 0.0f, kWidestLetter);
  return known->second;
}

std::string LetterSpacing::text() const {
  std::string text;
  for (const auto& [pair, ems] : advances_) {
    text +=
        fmt::format("{}{} {} {}", text.empty() ? "" : ", ", std::uint32_t{pair.first}, std::uint32_t{pair.second}, ems);
  }
  for (const auto& [letter, ems] : installed_widths_) {
    const std::vector<std::uint32_t> codes(letter.begin(), letter.end());
    text += fmt::format("{}{} - {}", text.empty() ? "" : ", ", fmt::join(codes, "+"), ems);
  }
  return text;
}

}  // namespace whorl
