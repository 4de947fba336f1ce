#pragma once

#include <memory>

#include "core/image.h"

namespace whorl::smoke {

/// Four by four irregular puffs, made once. Red and green are the slope of each one's billows, about a half; blue is
/// how far a point stands out of the creases between them; and alpha is the density.
const std::shared_ptr<const Image>& puff_atlas();

}  // namespace whorl::smoke
