#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace whorl {

/// The nearest float, or nothing if the text is not a finite number that a float can hold.
std::optional<float> parse_float(std::string_view text);

/// These throw InputError that names `what`, the text and what is allowed. "3.0" is a whole number too.
float checked_float(std::string_view what, std::string_view text);
std::int64_t checked_whole_number(std::string_view what, std::string_view text, std::int64_t min, std::int64_t max);

/// Two hexadecimal digits a byte, in lines.
std::string hex_text(std::string_view bytes);

/// Nothing unless the text is pairs of hexadecimal digits, with any white space between the pairs.
std::optional<std::string> parse_hex(std::string_view text);

/// A frame rate, as a fraction in lowest terms.
struct Fps {
  Fps(int frame_count = 60, int in_seconds = 1) : frames(frame_count), seconds(in_seconds) {}

  [[nodiscard]] double value() const { return static_cast<double>(frames) / seconds; }
  /// "25", or "30000/1001". read_fps and ffmpeg take it.
  [[nodiscard]] std::string ratio() const;
  /// "25", or "29.97".
  [[nodiscard]] std::string text() const;
  friend bool operator==(Fps, Fps) = default;

  int frames, seconds;
};

/// From 1 to 1000, as "25", "12.5" or "30000/1001". 23.976, 29.97 and their like stand for television's rates, which
/// are 1000/1001 of a whole number. Throws InputError, which calls it `what`.
Fps read_fps(std::string_view what, std::string_view text);

}  // namespace whorl
