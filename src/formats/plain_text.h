#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/file_kind.h"

namespace whorl {

/// Text in any encoding and with any line ends, as UTF-8 with "\n". An encoding other than UTF-8 is a guess, which is
/// added to `notes`. If it is not text, throws an InputError that says what was `wanted`.
std::string plain_text(std::string_view bytes, const std::string& name, std::vector<std::string>* notes = nullptr,
                       const WantedFile& wanted = {"a text file"});

/// Takes the first line off the text.
std::string_view take_line(std::string_view& text);

}  // namespace whorl
