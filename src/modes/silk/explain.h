#pragma once

#include "modes/mode.h"
#include "modes/silk/params.h"

namespace whorl::silk {

/// The card for the left view's field.
Explanation explain_silk(const SilkParams& params);

}  // namespace whorl::silk
