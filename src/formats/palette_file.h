#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/colour.h"

namespace whorl {

/// Of the pictures and the palette files that colours can be taken from.
std::vector<std::string> colour_file_extensions();

/// By its extension, or by a GIMP palette's first line.
bool is_palette_file(std::string_view bytes, const std::string& name);

/// The colours of a text file that colours_in_text can read, in its order. Of more than eight, it takes eight that are
/// evenly spaced from the first to the last. Throws InputError.
Stops parse_palette_file(std::string_view bytes, const std::string& name);

}  // namespace whorl
