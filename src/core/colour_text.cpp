// Reading colours from text: see colours_in_text.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <string>

#include "core/colour.h"
#include "core/text.h"

namespace whorl {
namespace {

using ColourList = std::vector<Colour>;
using Words = std::span<const std::string_view>;

bool made_of(std::string_view word, std::string_view letters) {
  return !word.empty() && word.find_first_not_of(letters) == std::string_view::npos;
}

/// With 3 or 6 digits, or after a "#" with one more pair or digit for the opacity.
std::optional<Colour> hex_colour(std::string_view word) {
  const bool hashed = word.starts_with('#');
  word.remove_prefix(hashed ? 1 : word.starts_with("0x") ? 2 : 0);
  if (!made_of(word, "0123456789abcdef")) return std::nullopt;
  if (hashed && (word.size() == 4 || word.size() == 8)) word.remove_suffix(word.size() / 4);
  const std::string digits =
      word.size() == 3 ? std::string{word[0], word[0], word[1], word[1], word[2], word[2]} : std::string(word);
  if (digits.size() != 6) return std::nullopt;
  Colour colour;
  std::from_chars(digits.data(), digits.data() + digits.size(), colour.rgb, 16);
  return colour;
}

/// A percentage, or a number from 0 to `whole`, as a share from 0 to 1.
std::optional<double> share_in(std::string_view word, double whole) {
  const bool percent = word.ends_with('%');
  const double share = parse_number(word.substr(0, word.size() - percent)).value_or(-1) / (percent ? 100 : whole);
  return share >= 0 && share <= 1 ? std::optional(share) : std::nullopt;
}

std::optional<Colour> rgb_colour(Words words, double whole = 255) {
  const auto red = share_in(words[0], whole), green = share_in(words[1], whole), blue = share_in(words[2], whole);
  if (!red || !green || !blue) return std::nullopt;
  return Colour::from_srgb({*red, *green, *blue});
}

// From CSS Color 4, with the hue H in degrees, and n = 0, 8 and 4 for red, green and blue:
//   channel = L − S · min(L, 1 − L) · clamp(min(k − 3, 9 − k), −1, 1),   k = (n + H / 30) mod 12
std::optional<Colour> hsl_colour(Words words) {
  const std::string_view angle = words[0].substr(0, words[0].find_first_of("dt")), unit = words[0].substr(angle.size());
  const double hue = parse_number(angle).value_or(NAN) * (unit == "turn" ? 360 : 1);
  const auto saturation = share_in(words[1], 100), lightness = share_in(words[2], 100);
  if (!std::isfinite(hue) || !saturation || !lightness || (!unit.empty() && unit != "deg" && unit != "turn"))
    return std::nullopt;
  const auto channel = [hue, s = *saturation, l = *lightness](double n) {
    const double k = std::fmod(n + 12 + std::fmod(hue, 360) / 30, 12);
    return l - s * std::min(l, 1 - l) * std::clamp(std::min(k - 3, 9 - k), -1.0, 1.0);
  };
  return Colour::from_srgb({channel(0), channel(8), channel(4)});
}

/// Like "rgb(255, 90, 31", without its closing bracket.
std::optional<Colour> function_colour(std::string_view call) {
  const std::vector<std::string_view> words = words_of(call, "(,/ \t\r\n");
  if (words.size() != 4 && words.size() != 5) return std::nullopt;
  const Words arguments = Words(words).subspan(1);
  if (words[0] == "rgb" || words[0] == "rgba") return rgb_colour(arguments);
  if (words[0] == "hsl" || words[0] == "hsla") return hsl_colour(arguments);
  return std::nullopt;
}

bool is_channel_number(std::string_view word) {
  return made_of(word, "0123456789.") && (word.size() <= 3 || word.find('.') != std::string_view::npos);
}

bool append_colour(std::optional<Colour> colour, ColourList& colours) {
  if (colour) colours.push_back(*colour);
  return colour.has_value();
}

/// Numbers in threes are red, green and blue: from 0 to 255, or from 0 to 1 if they are all that small.
/// Any other count can only be greys in short hex, such as "000".
bool append_numbers(Words numbers, ColourList& colours) {
  if (numbers.size() % 3 != 0) {
    return numbers.size() < 3 && std::ranges::all_of(numbers, [&](std::string_view word) {
             return made_of(word, word.substr(0, 1)) && append_colour(hex_colour(word), colours);
           });
  }
  const bool shares = std::ranges::all_of(numbers, [](auto word) { return share_in(word, 1).has_value(); });
  for (; !numbers.empty(); numbers = numbers.subspan(3)) {
    if (!append_colour(rgb_colour(numbers, shares ? 1 : 255), colours)) return false;
  }
  return true;
}

/// Hex colours and bare numbers. Brackets and line ends close a run of numbers, so a fourth cannot start a new colour.
bool append_words(std::string_view text, ColourList& colours) {
  for (const std::string_view group : words_of(text, "[]()\r\n")) {
    const std::vector<std::string_view> words = words_of(group, "\"',; \t");
    for (auto word = words.begin(); word != words.end();) {
      const auto after_numbers = std::find_if_not(word, words.end(), is_channel_number);
      if (!append_numbers({word, after_numbers}, colours)) return false;
      if (after_numbers == words.end()) break;
      if (!append_colour(hex_colour(*after_numbers), colours)) return false;
      word = after_numbers + 1;
    }
  }
  return true;
}

std::optional<ColourList> listed_colours(std::string_view text) {
  ColourList colours;
  while (true) {
    // No hex colour has an r or an h, so one of those starts rgb() or hsl().
    const std::size_t call = text.find_first_of("rh"), end = text.find(')', call);
    if (!append_words(text.substr(0, call), colours)) return std::nullopt;
    if (call == std::string_view::npos) return colours;
    if (end == std::string_view::npos || !append_colour(function_colour(text.substr(call, end - call)), colours))
      return std::nullopt;
    text.remove_prefix(end + 1);
  }
}

/// Like "tomato" or "oklch(0.7 0.1 200)". Such a value fails the whole text, so that no colour is lost silently.
bool may_be_unread_colour(std::string_view value) {
  const auto starts = [value](std::string_view start) { return value.starts_with(start); };
  return made_of(value, "abcdefghijklmnopqrstuvwxyz") ||
         std::ranges::any_of(std::array{"#", "rgb", "hsl", "hwb(", "okl", "lab(", "lch(", "color("}, starts);
}

/// Like "--navy: #102040;". Lengths, fonts and the like are skipped. Sites list each variable in several notations,
/// so only its first value counts.
std::optional<ColourList> declared_colours(std::string_view text) {
  const std::string sheet = without_css_comments(text);
  ColourList colours;
  std::set<std::string_view> variables;
  for (const std::string_view declaration : words_of(sheet, ";{}\r\n")) {
    const std::size_t colon = declaration.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string_view name = trimmed(declaration.substr(0, colon)), rest = declaration.substr(colon + 1);
    const std::string_view value = trimmed(rest.substr(0, rest.find('!')));
    const std::size_t sigil = name.starts_with("--") ? 2 : name.starts_with('$') || name.starts_with('@');
    if (is_channel_number(value) || (sigil > 0 && !variables.insert(name.substr(sigil)).second)) continue;
    if (const auto found = listed_colours(value)) {
      colours.insert(colours.end(), found->begin(), found->end());
    } else if (sigil > 0 && may_be_unread_colour(value)) {
      return std::nullopt;
    }
  }
  return colours.empty() ? std::nullopt : std::optional(colours);
}

/// Like "coolors.co/102040-ff5a1f". Only Color Hunt has no separators; elsewhere such digits are a page's ID.
std::optional<ColourList> address_colours(std::string_view address) {
  const bool run_together = address.find("colorhunt.co/") != std::string_view::npos;
  for (std::string_view part : words_of(address, "/?&=#")) {
    ColourList colours;
    while (part.size() >= 6 && append_colour(hex_colour(part.substr(0, 6)), colours)) {
      part.remove_prefix(6);
      if (part.starts_with('-') || part.starts_with(',')) {
        part.remove_prefix(1);
      } else if (!run_together) {
        break;
      }
    }
    if (part.empty() && colours.size() > 1) return colours;
  }
  return std::nullopt;
}

/// Under its headings and comments, each line has red, green, blue and perhaps a name.
std::optional<ColourList> gimp_colours(std::string_view text) {
  ColourList colours;
  for (const std::string_view line : words_of(text, "\r\n")) {
    const std::vector<std::string_view> words = words_of(line, " \t");
    if (words.empty() || words[0] == "gimp" || words[0].starts_with('#') || words[0].find(':') != std::string::npos)
      continue;
    if (words.size() < 3 || !append_colour(rgb_colour(words), colours)) return std::nullopt;
  }
  return colours.empty() ? std::nullopt : std::optional(colours);
}

}  // namespace

std::string without_css_comments(std::string_view text) {
  std::string kept;
  while (true) {
    const std::size_t start = text.find("/*");
    kept += text.substr(0, start);
    const std::size_t end = start == std::string_view::npos ? start : text.find("*/", start + 2);
    if (end == std::string_view::npos) return kept;
    text.remove_prefix(end + 2);
  }
}

std::optional<std::vector<Colour>> colours_in_text(std::string_view text) {
  const std::string lower = lower_case(trimmed(text));
  if (lower.starts_with("gimp palette")) return gimp_colours(lower);
  if (lower.find('/') != std::string::npos && lower.find_first_of("(; \n") == std::string::npos)
    return address_colours(lower);
  if (lower.find(':') != std::string::npos) return declared_colours(lower);
  return listed_colours(lower);
}

}  // namespace whorl
