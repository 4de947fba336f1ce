#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/colour.h"

namespace whorl {

/// The colours in text that a person typed or pasted, in its order, or nothing if it holds something else. The text is
/// one of these:
///   - a list of "#ff5a1f", "#f80", "rgb(255, 90, 31)", "hsl(16 100% 56%)" or "255, 90, 31";
///   - CSS or Sass declarations with such values;
///   - the address of a palette site's page, if it spells the colours out;
///   - a GIMP palette.
/// Opacity is left out.
std::optional<std::vector<Colour>> colours_in_text(std::string_view text);

std::string without_css_comments(std::string_view text);

}  // namespace whorl
