#pragma once

#include "materials/streaks.h"

// Streaklines from one rake, which a single flat view shows in place of its strands.
namespace whorl::silk {

struct Params;
struct State;

struct StreakSettings : StreakParams {
  /// Its ends, as shares of the stage.
  Rake rake{{0, 0}, {0, 1}};

  void declare(ParamTable& table);
};

void retune_streaks(State& state, const Params& params);
void step_streaks(State& state, const Params& params, const Pointers& pointers);
void paint_streaks(const State& state, const Params& params, View& view);

}  // namespace whorl::silk
