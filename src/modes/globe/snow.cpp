#include "modes/globe/snow.h"

#include <algorithm>

#include "core/parallel.h"
#include "core/portable_math.h"
#include "materials/lives.h"

namespace whorl::globe {

bool Snow::retune(const SnowParams& params, const Fluid& fluid, Scenery scenery) {
  const SceneDistance* wanted = scenery == Scenery::kWinter ? &scene_distance() : nullptr;
  const std::size_t kept = std::min(flakes_.count, static_cast<std::size_t>(params.count));
  const bool may_be_buried = wanted != nullptr && scenery_ == nullptr;
  scenery_ = wanted;
  flakes_.count = static_cast<std::size_t>(params.count);
  for (VectorColumns* columns : {&flakes_.position, &flakes_.velocity, &flakes_.motion}) columns->resize(flakes_.count);
  for (Column<float>* column : {&flakes_.weight, &flakes_.roll, &flakes_.rest}) column->resize(padded(flakes_.count));

  const auto buried = [&](glm::vec3 point) { return scenery_ != nullptr && scenery_->at(point) < kRestingHeight; };
  const std::size_t first = may_be_buried ? 0 : kept;
  parallel_for(flakes_.count - first, kParticleBlock, [&](std::size_t begin, std::size_t end) {
    for (std::size_t slot = first + begin; slot < first + end; ++slot) {
      if (slot < kept && !buried(flakes_.position.get(slot))) continue;
      const Random random(seed_, static_cast<std::uint32_t>(slot));
      std::uint32_t purpose = 2;
      glm::vec3 place;
      do {
        place = kFlakeLimit * in_unit_ball(random, purpose += 5);
      } while (buried(place));
      flakes_.position.set(slot, place);
      flakes_.velocity.set(slot, fluid.velocity_at(place));
      flakes_.motion.set(slot, glm::vec3(0));
      flakes_.weight[slot] = random.unit(0);
      flakes_.roll[slot] = random.unit(1);
      flakes_.rest[slot] = 0;
    }
  });
  return may_be_buried;
}

void Snow::step(const SnowParams& params, const Fluid& fluid, float jolt, std::int64_t tick_index) {
  constexpr int kGlidePeriod = 300;
  Fall tick{.scenery = scenery_,
            .sink = params.sink,
            .lift = params.lift,
            .jolt = jolt,
            .glide_angle = static_cast<float>(tick_index % kGlidePeriod) * (kTau / kGlidePeriod)};
  // Stokes drag, solved exactly over the tick: stepping it blows up once a flake responds faster than a tick.
  if (params.inertia > 1e-4f) {
    tick.slip_left = portable::exp(-std::min(kTickSeconds / params.inertia, 20.0f));
    tick.mean_slip = (1 - tick.slip_left) * params.inertia / kTickSeconds;
  }
  const auto water = [&](ConstVectors at, std::size_t count, Vectors out) { fluid.sample(at, padded(count), out); };
  parallel_for(flakes_.count, kParticleBlock, [&](std::size_t begin, std::size_t end) {
    for_each_batch(begin, end, [&](std::size_t first, std::size_t count) {
      Batch flow;
      mean_velocity(params.integrator, water, flakes_.position.from(first), count, kTickSeconds, flow);
      fall(tick, flakes_, first, count, flow);
    });
  });
}

}  // namespace whorl::globe
