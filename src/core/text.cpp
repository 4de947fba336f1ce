#include "core/text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace whorl {
namespace {

constexpr std::size_t kLongestQuoted = 60;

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

std::vector<std::string_view> words_of(std::string_view text, std::string_view between) {
  std::vector<std::string_view> words;
  for (std::size_t at = text.find_first_not_of(between); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(between, at);
    words.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(between, end);
  }
  return words;
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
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
  const std::string_view start = text.substr(0, kLongestQuoted);
  // Where the cut falls inside a character, it moves back.
  const bool readable = utf8::is_valid(text.begin(), text.end());
  const std::size_t length = readable ? utf8::find_invalid(start.begin(), start.end()) - start.begin() : start.size();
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
  if (names.size() < 2) return names.empty() ? "" : names[0];
  return fmt::format("{} or {}", fmt::join(names.first(names.size() - 1), ", "), names.back());
}

std::optional<std::string> nearest_name(std::string_view typed, std::span<const std::string> candidates) {
  const std::string wanted = lower_case(typed.substr(0, kLongestQuoted));
  std::optional<std::string> best;
  std::size_t best_distance = 2 + wanted.size() / 3;
  for (const std::string& candidate : candidates) {
    // A name given without its group ("octaves", "street") counts as one edit.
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
  if (!utf8::is_valid(text.begin(), text.end())) return std::nullopt;
  return utf8::utf8to32(std::string(text));
}

std::string encode_utf8(std::u32string_view characters) {
  std::string text;
  utf8::utf32to8(characters.begin(), characters.end(), std::back_inserter(text));
  return text;
}

}  // namespace whorl
