#pragma once

#include <memory>

#include "modes/mode.h"

namespace whorl {

/// Strands that drift through curl noise, two channels of noise, a fluid, or a field from a file.
std::unique_ptr<Mode> make_silk();

}  // namespace whorl
