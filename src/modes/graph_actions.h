#pragma once

#include "flows/graph_view.h"
#include "modes/mode.h"

namespace whorl {

/// For a mode that shows a flat formula. It adds nothing until the view has been zoomed or panned.
inline void add_view_reset(const FormulaParams& formula, std::vector<Action>& actions) {
  if (std::vector<Setting> home = home_view(formula); !home.empty())
    actions.push_back({.label = "Reset the view", .help = "Undoes the zoom and the pan.", .settings = std::move(home)});
}

}  // namespace whorl
