#include "modes/globe/state.h"

namespace whorl::globe {

void State::reset(const Params& params, const Framing& framing, const Start& start) {
  water.reset(params.water, start.seed);
  snow.reset(start.seed);
  flurries.seed = start.seed;
  retune(params, framing);
  trails.record(0, snow.flakes().position);
}

void State::retune(const Params& params, const Framing& /*framing*/) {
  water.retune(params.water);
  if (snow.retune(params.snow, water.fluid(), params.water.scenery)) trails.clear();
  trails.resize(std::min(params.snow.count, params.picture.trails), params.picture.trail_seconds);
  flurries.retune(params);
}

void State::step(const Params& params, const Framing& framing, const Tick& now) {
  // The share of the shake's speed that lying flakes feel as a current.
  constexpr float kJolt = 0.4f;
  tick = now.index;
  const Camera camera = framing.orbit_camera(tick);
  const WallMotion wall = shake.move(params.water.shake, now, framing.groove, camera);
  water.step(params.water, wall, tick);
  snow.step(params.snow, water.fluid(), kJolt * wall.speed, tick);
  trails.record(tick, snow.flakes().position);
  flurries.step(water, wall.speed, -camera.forward(), tick);
}

}  // namespace whorl::globe
