#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace whorl {

/// The nearest float, or nothing if the text is no finite number that a float can hold.
std::optional<float> parse_float(std::string_view text);

/// "3.0" is whole too. Throws InputError that names `what`, the text and the range.
std::int64_t checked_whole_number(std::string_view what, std::string_view text, std::int64_t min, std::int64_t max);

}  // namespace whorl
