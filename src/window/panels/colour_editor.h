#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/draw_list.h"
#include "core/params.h"

namespace whorl::ui {

/// A swatch for each palette, and one for the user's own colours. A click adds the settings that choose it.
void palette_swatches(const Look& look, std::vector<Setting>& changes);

/// A picker and an entry for each colour, which takes a pasted palette too. Returns a new value for `render.colours`,
/// which may be a wrong one.
std::optional<std::string> colour_editor(const Stops& colours);

}  // namespace whorl::ui
