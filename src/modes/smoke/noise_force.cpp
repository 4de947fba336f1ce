#include "flows/arrays.h"
#include "modes/smoke/state.h"

namespace whorl::smoke {

void NoiseForce::retune(const State& state, const Params& params) {
  const NoiseDomain domain{.dimensions = params.dimensions(), .length = kStageNoiseLength};
  for (int axis = 0; axis < domain.dimensions; ++axis) {
    components_[axis] = Noise(params.noise, domain, combine(state.turbulence_seed, axis), clock_);
  }
}

void NoiseForce::step(const State& state, const Params& params) {
  clock_.advance(params.noise.evolve);
  retune(state, params);
}

// v += force · n / rms(n), with a noise n for each axis.
void NoiseForce::stir(const Params& params, const MoverBlock& movers) const {
  BlockArray force;
  for (int axis = 0; axis < params.dimensions(); ++axis) {
    const Noise& noise = components_[axis];
    noise.sample(movers.position, movers.count, {.value = force.data()});
    float* velocity = movers.velocity[axis];
    add_scaled(velocity, params.noise_force / noise.rms_value(), force.data(), movers.count, velocity);
  }
}

}  // namespace whorl::smoke
