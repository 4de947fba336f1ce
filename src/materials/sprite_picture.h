#pragma once

#include <string>
#include <string_view>

#include "core/image.h"

namespace whorl {

/// A user's PNG or SVG as the texture of the sprite shape "image": centred on a square, as sprites are, and
/// premultiplied in linear light before it is encoded as sRGB, so that filtering neither dims it nor leaves a dark
/// fringe. An opaque picture with a black border is light on black, and its black becomes clear. Throws InputError.
Image decode_sprite(std::string_view bytes, const std::string& name);

/// Its pixels as they stand, with no colour under the clear ones. They decode to the same texture.
Image sprite_pixels(std::string_view bytes, const std::string& name);

/// From straight sRGB to the premultiplied form of such a texture.
void premultiply_light(Image& picture);

}  // namespace whorl
