#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <vector>

namespace whorl {
namespace {

constexpr std::size_t kLongestQuoted = 60;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<bool> parse_switch(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  return std::nullopt;
}

std::string number_text(double value) { return fmt::format("{}", value); }
std::string number_text(float value) { return fmt::format("{}", value); }

std::string in_quotes(std::string_view text) {
  std::size_t length = std::min(text.size(), kLongestQuoted);
  while (length > 0 && length < text.size() && continues_character(text[length])) --length;
  const bool readable = decode_utf8(text.substr(0, length)).has_value();
  std::string shown = "\"";
  for (const char letter : text.substr(0, length)) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x20 || code == 0x7f || (code > 0x7f && !readable)) {
      shown += fmt::format("\\x{:02x}", code);
    } else {
      shown += letter;
    }
  }
  return shown + (length < text.size() ? "...\"" : "\"");
}

std::string either_of(std::span<const std::string> names) {
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) list += i + 1 == names.size() ? " or " : ", ";
    list += names[i];
  }
  return list;
}

std::optional<std::string> nearest_name(std::string_view typed, std::span<const std::string> candidates) {
  const std::string wanted = lower_case(typed.substr(0, kLongestQuoted));
  std::optional<std::string> best;
  std::size_t best_distance = 2 + wanted.size() / 3;
  for (const std::string& candidate : candidates) {
    // A name given without its group ("octaves", "street") is as near as one slip of the finger.
    const std::string_view last_part = std::string_view(candidate).substr(candidate.find_last_of("./") + 1);
    const std::size_t distance = std::min(edit_distance(wanted, candidate), 1 + edit_distance(wanted, last_part));
    if (distance < best_distance) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

std::string suggestion(std::string_view typed, std::span<const std::string> candidates) {
  const auto nearest = nearest_name(typed, candidates);
  return nearest ? fmt::format("; did you mean \"{}\"?", *nearest) : "";
}

std::optional<std::u32string> decode_utf8(std::string_view text) {
  constexpr char32_t kSmallest[] = {0, 0x80, 0x800, 0x10000};
  std::u32string characters;
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    if ((lead & 0xc0) == 0x80 || lead > 0xf4) return std::nullopt;
    const int more = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    char32_t code = more == 0 ? lead : lead & (0x3f >> more);
    for (int i = 0; i < more; ++i) {
      if (at == text.size() || !continues_character(text[at])) return std::nullopt;
      code = code << 6 | (text[at++] & 0x3f);
    }
    if (code < kSmallest[more] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) return std::nullopt;
    characters += code;
  }
  return characters;
}

}  // namespace whorl
