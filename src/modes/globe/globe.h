#pragma once

#include <memory>

#include "modes/mode.h"

namespace whorl {

std::unique_ptr<Mode> make_globe();

}  // namespace whorl
