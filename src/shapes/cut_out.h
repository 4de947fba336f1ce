#pragma once

#include <optional>

#include "core/image.h"

namespace whorl {

/// The background, or "ground", of an opaque picture: the colour of its border. Nothing if the border varies.
std::optional<Colour> ground_of(const Image& picture);

/// A picture's shape as its alpha, cropped to what is there, and scaled down to a megapixel, unless it is to keep its
/// `whole_detail`. What has the ground's colour becomes clear, but a photo only loses its border. A clear pixel keeps
/// no colour. Nothing if it shows nothing.
std::optional<Image> cut_out(Image picture, const std::optional<Colour>& ground, bool whole_detail = false);
inline std::optional<Image> cut_out(const Image& picture) { return cut_out(picture, ground_of(picture)); }

/// The colours that a person would name in a picture, dark to light: its main ones without the blends at their edges,
/// and a logo's ground unless that is white, grey or black.
Stops palette_of(const Image& picture);

/// White and black count as grey.
bool is_grey(Colour colour);

}  // namespace whorl
