// A force whose components are independent noises of position and time.
#include "modes/smoke/turbulence.h"
#include "particles/arrays.h"

namespace whorl::smoke {
namespace {

class NoiseForce final : public Turbulence {
 public:
  using Turbulence::Turbulence;

  void retune() override {
    for (int axis = 0; axis < axes(); ++axis) {
      components_[axis] =
          Noise(params().noise, {.dimensions = axes(), .length = kStageNoiseLength}, combine(seed(), axis), clock_);
    }
  }

  void step(const Surroundings& /*around*/) override {
    clock_.advance(params().noise.evolve);
    retune();
  }

  void stir(const MoverBlock& movers) const override {
    BlockArray force;
    for (int axis = 0; axis < axes(); ++axis) {
      const Noise& noise = components_[axis];
      noise.sample({movers.position[0], movers.position[1], movers.position[2]}, movers.count, {.value = force.data()});
      float* velocity = movers.velocity[axis];
      add_scaled(velocity, params().noise_force / noise.rms_value(), force.data(), movers.count, velocity);
    }
  }

  [[nodiscard]] Work work() const override {
    return {.lookups = static_cast<double>(puffs().count()) * axes() * params().noise.octaves};
  }

 private:
  [[nodiscard]] int axes() const { return params().deep() ? 3 : 2; }

  NoiseClock clock_;
  std::array<Noise, 3> components_;
};

}  // namespace

std::unique_ptr<Turbulence> make_noise_force(const Turbulence::Setup& setup) {
  return std::make_unique<NoiseForce>(setup);
}

}  // namespace whorl::smoke
