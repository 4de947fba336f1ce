#pragma once

#include <string>
#include <string_view>

namespace whorl {

/// Text as editors and spreadsheets save it (UTF-8, UTF-16 or Windows-1252, with any line ends), as UTF-8 with "\n".
/// Throws InputError if it is no text.
std::string plain_text(std::string_view bytes, const std::string& name);

/// Takes the first line off the text.
std::string_view take_line(std::string_view& text);

}  // namespace whorl
