#pragma once

#include "core/draw_list.h"
#include "flows/tunnel_balance.h"

namespace whorl {

/// An arrow on each obstacle. Once the first has stood at several angles, also a plot of its lift against them.
void paint_forces(const TunnelBalance& balance, const Look& look, View& view);

}  // namespace whorl
