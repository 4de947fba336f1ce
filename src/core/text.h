#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace whorl {

/// Lower case for ASCII letters, whatever the locale.
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

/// The runs of text between any of these characters.
std::vector<std::string_view> words_of(std::string_view text, std::string_view between);

/// The whole text as a number with a decimal point, whatever the locale. It may be nan or infinite.
std::optional<double> parse_number(std::string_view text);

/// true, yes, on or 1, and their opposites, in any letter case.
std::optional<bool> parse_switch(std::string_view text);

/// The fewest digits that read back exactly.
std::string number_text(double value);
std::string number_text(float value);

/// The user's text in quotes, for a message: cut short if it is long, and with control characters made visible.
std::string in_quotes(std::string_view text);

/// "a, b or c".
std::string either_of(std::span<const std::string> names);

/// The candidate that `typed` most likely meant, or nothing if none is near.
std::optional<std::string> nearest_name(std::string_view typed, std::span<const std::string> candidates);

/// `; did you mean "x"?` for that candidate, or an empty string.
std::string suggestion(std::string_view typed, std::span<const std::string> candidates);

/// The characters of UTF-8 text, or nothing if it is not UTF-8.
std::optional<std::u32string> decode_utf8(std::string_view text);
std::string encode_utf8(std::u32string_view characters);

}  // namespace whorl
