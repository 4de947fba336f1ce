#include "formats/numbers.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "core/error.h"
#include "core/text.h"

namespace whorl {

std::optional<float> parse_float(std::string_view text) {
  // Straight to a float where it can be: rounding twice, by way of a double, can miss by a bit.
  float value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && std::isfinite(value)) return value;
  const auto number = parse_number(text);
  if (!number || !(std::abs(*number) <= std::numeric_limits<float>::max())) return std::nullopt;
  return static_cast<float>(*number);
}

float checked_float(std::string_view what, std::string_view text) {
  const auto number = parse_float(text);
  if (!number) throw InputError("", fmt::format("{} is {}, but must be a finite number", what, in_quotes(text)));
  return *number;
}

std::int64_t checked_whole_number(std::string_view what, std::string_view text, std::int64_t min, std::int64_t max) {
  const auto number = parse_number(text);
  if (!number || *number != std::floor(*number) || *number < static_cast<double>(min) ||
      *number > static_cast<double>(max)) {
    throw InputError("", fmt::format("{} is {}, but must be a whole number from {} to {}", what,
                                     number ? number_text(*number) : in_quotes(text), min, max));
  }
  return static_cast<std::int64_t>(*number);
}

std::string hex_text(std::string_view bytes) {
  constexpr std::size_t kBytesInLine = 60;
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    text += kDigits[static_cast<unsigned char>(bytes[i]) / 16];
    text += kDigits[static_cast<unsigned char>(bytes[i]) % 16];
    if ((i + 1) % kBytesInLine == 0 || i + 1 == bytes.size()) text += '\n';
  }
  return text;
}

std::optional<std::string> parse_hex(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || text[at] == ' ' || text[at] == '\t') continue;
    unsigned char byte = 0;
    const char* pair = &text[at];
    if (++at == text.size() || std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) return std::nullopt;
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

std::string Fps::ratio() const { return seconds == 1 ? std::to_string(frames) : fmt::format("{}/{}", frames, seconds); }

std::string Fps::text() const { return fmt::format("{:g}", std::round(value() * 1000) / 1000); }

Fps read_fps(std::string_view what, std::string_view text) {
  constexpr double kLargestDivisor = 10'000;
  std::string typed(trimmed(text));
  std::ranges::replace(typed, ',', '.');
  const std::size_t slash = typed.find('/');
  const bool ratio = slash != std::string::npos;
  double frames = parse_number(trimmed(std::string_view(typed).substr(0, slash))).value_or(NAN);
  double seconds = ratio ? parse_number(trimmed(std::string_view(typed).substr(slash + 1))).value_or(NAN) : 1;
  const bool whole = frames == std::floor(frames) && seconds == std::floor(seconds);
  if (!(frames / seconds >= 1 && frames / seconds <= 1000) || seconds < 1 || seconds > kLargestDivisor ||
      (ratio && !whole)) {
    throw InputError("", fmt::format("{} is {}, but must be a rate from 1 to 1000, like 24, 29.97 or 30000/1001", what,
                                     in_quotes(text)));
  }
  if (!whole) {
    const double nominal = std::round(frames * 1.001);
    const bool television = std::fmod(nominal, 6) == 0 && std::abs(nominal / 1.001 - frames) < 0.005;
    frames = television ? 1000 * nominal : std::round(1000 * frames);
    seconds = television ? 1001 : 1000;
  }
  const int common = std::gcd(static_cast<int>(frames), static_cast<int>(seconds));
  return {static_cast<int>(frames) / common, static_cast<int>(seconds) / common};
}

}  // namespace whorl
