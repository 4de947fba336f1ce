#include "shapes/typeset.h"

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
namespace {

constexpr float kLineHeight = 1.12f;
/// A private-use character that replaces a secret letter has no direction, so its code stores the letter's bidi level:
///   kFirstPrivate + level · kCodesPerLevel + the letter's number
constexpr char32_t kFirstPrivate = 0xf0000, kCodesPerLevel = 0x2000;
constexpr int kDeepestLevel = 15;

bool is_accent(char32_t c) { return c >= 0x300 && c < 0x370; }
bool is_space(char32_t c) {
  return c == U' ' || c == U'\t' || c == 0xa0 || c == 0x3000 || (c >= 0x2000 && c <= 0x200a);
}

/// Controls, the soft hyphen, joiners, direction marks, variation selectors and the byte order mark.
bool is_invisible(char32_t c) {
  return (c < 0x20 && c != U'\n' && c != U'\t') || c == 0xad || (c >= 0x200b && c <= 0x200f) ||
         (c >= 0xfe00 && c <= 0xfe0f) || c == 0xfeff;
}

/// A letter or a space, before it has its place.
struct Cluster {
  std::u32string characters;
  /// See CharacterInContext.
  int level = 0;
  /// Where its first character stands in the words, and where its last one ends.
  std::size_t first = 0, end = 0;
  bool installed = false;

  /// To the next letter, which is 0 at the end of a word.
  float advance(LetterSpacing& spacing, char32_t next = 0) const {
    return installed ? spacing.installed_width(characters) : spacing.advance(characters[0], next);
  }
};

std::vector<Cluster> clusters_of(std::string_view words, const LetterSpacing& spacing, bool any_script) {
  const std::u32string typed = decode_utf8(words).value_or(U"");
  const std::vector<CharacterInContext> context = in_context(typed);
  std::vector<Cluster> clusters;
  for (std::size_t i = 0; i < typed.size(); ++i) {
    const auto [c, level, continues] = any_script ? context[i] : CharacterInContext{typed[i], 0, false};
    if (is_invisible(c)) continue;
    const bool visible = c > U' ' && !is_space(c);
    if ((is_accent(c) || (continues && visible)) && !clusters.empty() && clusters.back().characters[0] > U' ') {
      clusters.back().characters += c;
      clusters.back().end = i + 1;
    } else {
      const int own = any_script && c >= kFirstPrivate ? static_cast<int>((c - kFirstPrivate) / kCodesPerLevel) : level;
      clusters.push_back({std::u32string(1, is_space(c) ? U' ' : c), std::min(own, kDeepestLevel), i, i + 1});
    }
  }
  for (Cluster& cluster : clusters)
    cluster.installed = any_script && cluster.characters[0] > U' ' && spacing.is_installed(cluster.characters);
  return clusters;
}

/// Letters as they were typed, from left to right and starting at x = 0.
struct Line {
  struct Placed {
    Letter letter;
    float width;
    int level;
  };
  std::vector<Placed> letters;
  float width = 0, pen = 0;

  void add(const Cluster& cluster, char32_t next, LetterSpacing& spacing) {
    const float own = cluster.advance(spacing);
    letters.push_back({{cluster.characters, {pen + own / 2, 0}}, own, cluster.level});
    width = pen + own;
    pen += cluster.advance(spacing, next);
  }

  /// From the highest level down to 1, each stretch of that level or more is mirrored (Unicode's annex 9, rule L2).
  void put_in_reading_order() {
    for (int level = letters.empty() ? 0 : std::ranges::max(letters, {}, &Placed::level).level; level > 0; --level) {
      for (std::size_t first = 0, end = 0; first < letters.size(); first = ++end) {
        float left = width, right = 0;
        for (; end < letters.size() && letters[end].level >= level; ++end) {
          left = std::min(left, letters[end].letter.centre.x - letters[end].width / 2);
          right = std::max(right, letters[end].letter.centre.x + letters[end].width / 2);
        }
        for (std::size_t i = first; i < end; ++i)
          letters[i].letter.centre.x = left + right - letters[i].letter.centre.x;
      }
    }
  }
};

/// Breaks between words where it can, and within those that are longer than any word of a language with spaces.
std::vector<Line> break_lines(const std::vector<Cluster>& clusters, float width, LetterSpacing& spacing) {
  constexpr std::size_t kLongestWord = 24;
  std::vector<Line> lines(1);
  const auto start_of = [&](std::size_t i) { return clusters[i].characters[0]; };
  for (std::size_t first = 0; first < clusters.size();) {
    if (start_of(first) <= U' ') {
      if (start_of(first) == U'\n') lines.emplace_back();
      if (lines.back().pen > 0) lines.back().pen += spacing.advance(U' ');
      ++first;
      continue;
    }
    std::size_t end = first;
    float word = 0;
    while (end < clusters.size() && end - first < kLongestWord && start_of(end) > U' ')
      word += clusters[end++].advance(spacing);
    if (lines.back().pen > 0 && lines.back().pen + word > width) lines.emplace_back();
    for (; first < end; ++first) lines.back().add(clusters[first], first + 1 < end ? start_of(first + 1) : 0, spacing);
  }
  return lines;
}

}  // namespace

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
  const Font font = Font::semibold();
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

Typeset typeset(std::string_view words, float largest_em, glm::vec2 room, LetterSpacing spacing, bool any_script) {
  const std::vector<Cluster> clusters = clusters_of(words, spacing, any_script);
  Typeset set{.em = largest_em, .spacing = std::move(spacing)};
  std::vector<Line> lines = break_lines(clusters, room.x / set.em, set.spacing);
  const auto height = [&] { return kLineHeight * static_cast<float>(lines.size()); };
  while (std::ranges::max(lines, {}, &Line::width).width * set.em > room.x || height() * set.em > room.y) {
    set.em *= 0.94f;
    lines = break_lines(clusters, room.x / set.em, set.spacing);
  }
  for (std::size_t line = 0; line < lines.size(); ++line) {
    lines[line].put_in_reading_order();
    for (Line::Placed& placed : lines[line].letters) {
      Letter& letter = placed.letter;
      letter.centre +=
          glm::vec2(-lines[line].width / 2, kLineHeight * (static_cast<float>(line) + 0.5f) - height() / 2);
      // A letter of Inter's may bear a mark that Inter lacks.
      const auto lacks = [](char32_t c) { return !Font::semibold().has(c); };
      letter.installed =
          any_script && std::ranges::any_of(letter.characters, lacks) && !shape_letter(letter.characters, 0).missing;
      for (const char32_t c : letter.characters) {
        if (!letter.installed && lacks(c) && set.missing.find(c) == std::u32string::npos) set.missing += c;
      }
      set.letters.push_back(std::move(letter));
    }
  }
  return set;
}

std::string SpacingRecorder::add(const std::string& words, bool secret) {
  const std::vector<Cluster> clusters = clusters_of(words, known_, any_script_);
  const auto is_letter = [&](std::size_t i) { return i < clusters.size() && clusters[i].characters[0] > U' '; };
  const auto saved = [&](const Cluster& letter) {
    if (!secret) return letter.characters;
    const auto fresh =
        static_cast<char32_t>(kFirstPrivate + letter.level * kCodesPerLevel + cipher_.size() % kCodesPerLevel);
    return std::u32string(1, cipher_.try_emplace({letter.characters, letter.level}, fresh).first->second);
  };
  const std::u32string typed = decode_utf8(words).value_or(U"");
  std::u32string text;
  std::size_t copied = 0;
  // The second letter of an Arabic ligature belongs to no cluster either, and is as secret as the rest.
  const auto copy_gap = [&](std::size_t end) {
    for (const char32_t c : typed.substr(copied, end - copied)) {
      if (c <= U' ' || is_space(c) || is_invisible(c)) text += c;
    }
  };
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    const Cluster& cluster = clusters[i];
    if (!is_letter(i)) {
      needed_.set(U' ', 0, known_.advance(U' '));
      continue;
    }
    const std::u32string letter = saved(cluster);
    if (cluster.installed) {
      needed_.set_installed_width(letter, cluster.advance(known_));
    } else {
      needed_.set(letter[0], 0, cluster.advance(known_));
      if (is_letter(i + 1))
        needed_.set(letter[0], saved(clusters[i + 1])[0], cluster.advance(known_, clusters[i + 1].characters[0]));
    }
    copy_gap(cluster.first);
    text += letter;
    copied = cluster.end;
  }
  copy_gap(typed.size());
  return secret ? encode_utf8(text) : words;
}

}  // namespace whorl
