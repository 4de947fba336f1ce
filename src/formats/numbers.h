#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace whorl {

/// The nearest float, or nothing if the text is no finite number that a float can hold.
std::optional<float> parse_float(std::string_view text);

/// These throw InputError that names `what`, the text and what is allowed. "3.0" is a whole number too.
float checked_float(std::string_view what, std::string_view text);
std::int64_t checked_whole_number(std::string_view what, std::string_view text, std::int64_t min, std::int64_t max);

}  // namespace whorl
