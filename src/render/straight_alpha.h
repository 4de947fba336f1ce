#pragma once

#include <vector>

#include "core/draw_list.h"

namespace whorl {

/// The colours that the user chose, or that came with the user's pictures.
std::vector<Colour> users_colours(const Look& look);

/// Turns a premultiplied picture into one with straight alpha, which looks the same over black.
///
/// Added light has no one true alpha: dim teal could be bright teal with a low alpha, or darker teal with a higher one.
/// The picture comes with the lowest, which looks garish over white. So a pixel with the hue of one of `colours` is
/// given the alpha at which it has that colour's lightness too.
void straighten_alpha(Image& picture, std::span<const Colour> colours);

}  // namespace whorl
