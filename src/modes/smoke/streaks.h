#pragma once

#include "modes/smoke/params.h"

// Streaklines on a flat stage. Each emitter is a rake, along its longer side.
namespace whorl::smoke {

struct State;

void retune_streaks(State& state, const Params& params);
void step_streaks(State& state, const Params& params, const Pointers& pointers);
void paint_streaks(const State& state, const Params& params, View& view);

}  // namespace whorl::smoke
