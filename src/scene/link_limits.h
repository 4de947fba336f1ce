#pragma once

#include "scene/take.h"

namespace whorl {

/// A page has one thread, and cannot abandon a tick. So a link may ask for little more than the heaviest preset does.
/// Throws InputError that names the key.
void refuse_if_too_heavy(const Take& take);

}  // namespace whorl
