#pragma once

#include "core/image.h"

namespace whorl::native {

/// Scales a picture down to a size that is no larger either way, for showing. It mixes the levels as they are stored.
void shrink(const Image& from, Size size, Image& to);

void swap_red_and_blue(const Image& from, Image& to);

}  // namespace whorl::native
