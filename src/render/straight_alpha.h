#pragma once

#include <vector>

#include "core/draw_list.h"

namespace whorl {

/// The colours that the user chose, or that came with the user's pictures.
std::vector<Colour> users_colours(const Look& look);

/// Turns a premultiplied picture into one with straight alpha, which looks the same over black.
///
/// Glowing light leaves its alpha open: dim teal is as well a little of the brightest teal as more of a darker one. The
/// picture comes with the least alpha that will do, which is neon over white. So a pixel that has the hue of one of
/// `colours` gets the alpha at which it has that colour's lightness too.
void straighten_alpha(Image& picture, std::span<const Colour> colours);

}  // namespace whorl
