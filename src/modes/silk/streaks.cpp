#include "modes/silk/streaks.h"

#include "modes/silk/state.h"

namespace whorl::silk {
namespace {

void with_scene(const State& state, const Params& params, FunctionRef<void(const StreakScene&)> use) {
  const Flow& flow = state.flow(params.field);
  const glm::vec2 stage(state.world.bounds.size());
  const Rake rake{params.streaks.rake.from * stage, params.streaks.rake.to * stage};
  const auto velocity = [&](ConstVectors points, std::size_t count, Vectors out) {
    flow.velocity(points, count, out);
    for (std::size_t i = 0; i < count; ++i) out.set(i, glm::vec3(out[0][i], out[1][i], 0) * flow.scales().pace);
  };
  use({velocity, {&rake, 1}, state.world.obstacles.items(), stage});
}

}  // namespace

void StreakSettings::declare(ParamTable& table) {
  declare_streaks(table, *this);
  table.shown_if(
      [this] { return on; },
      [&] {
        table.add("streaks.from", rake.from).range(0, 1).help("One end of the row of nozzles, as shares of the stage.");
        table.add("streaks.to", rake.to).range(0, 1).help("Its other end.");
      });
}

void retune_streaks(State& state, const Params& params) {
  if (!params.shows_streaks()) {
    state.streaks = {};
    return;
  }
  with_scene(state, params, [&](const StreakScene& scene) { state.streaks.retune(params.streaks, scene); });
}

void step_streaks(State& state, const Params& params, const Pointers& pointers) {
  if (!params.shows_streaks()) return;
  with_scene(state, params, [&](const StreakScene& scene) { state.streaks.step(params.streaks, scene, pointers); });
}

void paint_streaks(const State& state, const Params& params, View& view) {
  state.streaks.paint(
      params.streaks, [](std::size_t /*rake*/) { return 0.5f; }, view);
}

}  // namespace whorl::silk
