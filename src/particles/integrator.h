#pragma once

#include "core/params.h"

namespace whorl {

enum class Integrator { kEuler, kMidpoint, kRk4 };

inline Param& declare_integrator(ParamTable& table, Integrator& integrator) {
  return table.add("particles.integrator", integrator, {"euler", "midpoint", "rk4"})
      .help("How a step follows the flow. Euler drifts off curved paths; midpoint and RK4 sample 2 and 4 times.");
}

}  // namespace whorl
