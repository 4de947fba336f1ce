#pragma once

#include "core/image.h"

namespace whorl::native {

/// Scales a picture down, or a little up. It mixes the levels as they are stored.
void shrink(const Image& from, Size size, Image& to);

/// The same, as OpenGL would filter it from its two nearest mip levels, which leaves no moiré.
void shrink_by_levels(const Image& from, Size size, Image& to);

/// Steepens edges. `amount` is from 0 to 1.
void sharpen(const Image& from, float amount, Image& to);

void swap_red_and_blue(const Image& from, Image& to);

}  // namespace whorl::native
