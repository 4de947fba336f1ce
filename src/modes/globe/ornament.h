#pragma once

#include "core/draw_list.h"
#include "modes/globe/params.h"

namespace whorl::globe {

/// Adds all that is solid: the room, the base, the scenery with its lamps, and the glass.
void describe_ornament(const Params& params, const Placement& placement, std::int64_t tick, bool ink, View& view);

}  // namespace whorl::globe
