#include <algorithm>

#include "modes/smoke/state.h"

namespace whorl::smoke {
namespace {

constexpr float kPerSecond = kTicksPerSecond;

glm::vec3 wind_per_second(const Params& params) { return {params.air.wind * kPerSecond, 0}; }

/// The wind blows in through the sides that face it, and the rest are open, but for the floor.
FluidDomain windy_domain(const Params& params, glm::vec2 stage) {
  const float margin = kGridMargin * stage.y;
  const glm::vec3 wind = wind_per_second(params);
  FluidDomain box{.min = {-margin, -margin, 0}, .max = {stage + margin, 0}};
  for (int side = 0; side < 4; ++side) {
    const float inward = side % 2 == 0 ? wind[side / 2] : -wind[side / 2];
    box.sides[side] = {inward > 0 ? Side::Kind::kInflow : Side::Kind::kOpen, wind};
  }
  if (const std::optional<float> floor = params.air.floor_y(stage)) {
    box.max.y = *floor;
    box.sides[3] = {};
  }
  return box;
}

/// Bodies move every tick, so they are not cut into the grid: the fluid inside them is made to move with them.
void move_with(Fluid& fluid, const Body& disc, float share) {
  fluid.blend_velocity(
      Zone::ball(disc.centre, disc.radius), [&](glm::vec3 /*point*/) { return disc.velocity * kPerSecond; },
      [&](glm::vec3 point) { return !disc.outline.figure || disc.outline.contains(point) ? share : 0; });
}

}  // namespace

void JetFluid::retune(const State& state, const Params& params) {
  const FluidDomain wanted = windy_domain(params, state.stage);
  if (wanted != domain_ || params.fluid.resolution != resolution_) {
    const bool first = resolution_ == 0;
    domain_ = wanted;
    resolution_ = params.fluid.resolution;
    const glm::vec3 size = wanted.max - wanted.min;
    const float rows = static_cast<float>(resolution_) * size.y / state.stage.y;
    const float most = kMostCells2d * std::min(1.0f, 2 * size.y / size.x);
    flow_.shape(domain_, std::max(kFewestCells, static_cast<int>(std::min(rows, most))));
    if (first)
      flow_.fluid.set_velocity(Zone::everywhere(), [&](glm::vec3 /*point*/) { return wind_per_second(params); });
    flow_.fluid.project();
  }
  make_detail(state.turbulence_seed);
}

void JetFluid::step(const State& state, const Params& params) {
  clock_.advance(kDetail.evolve);
  make_detail(state.turbulence_seed);
  flow_.fluid.step(params.fluid, kTickSeconds, [&] {
    blow_jets(state.nozzles);
    for (const Body& body : state.bodies.all()) move_with(flow_.fluid, body, 1);
    for (const PointerTool& tool : state.pointer_tools) {
      if (tool.stir) move_with(flow_.fluid, *tool.stir, 0.4f);
    }
  });
}

void JetFluid::stir(const Params& params, const MoverBlock& movers) const {
  BlockArray vx, vy;
  flow_.fluid.sample(movers.position, padded(movers.count), {vx.data(), vy.data()});
  if (params.fluid_detail > 0) {
    BlockArray slope_x, slope_y;
    detail_.sample(movers.position, movers.count, {.gradient = {slope_x.data(), slope_y.data()}});
    add_detail(slope_x.data(), slope_y.data(), params.fluid_detail / detail_.rms_slope(), wind_per_second(params),
               movers.count, vx.data(), vy.data());
  }
  take_up_flow(vx.data(), vy.data(), kTickSeconds, params.hold, movers);
}

void JetFluid::make_detail(std::uint32_t seed) {
  detail_ = Noise(kDetail, {.length = 4 * flow_.fluid.cell_size()}, seed, clock_);
}

/// A jet that never wavered would stay straight for a long way.
void JetFluid::blow_jets(const Nozzles& nozzles) {
  const float margin = 1.5f * flow_.fluid.cell_size();
  for (const auto& [emitter, centre, size, heading, motion] : nozzles.all()) {
    const float waver = 0.3f * detail_.at(centre).value / detail_.rms_value();
    const glm::vec3 jet = (heading + glm::vec3(-heading.y, heading.x, 0) * waver) * (emitter.speed * kPerSecond);
    const glm::vec3 half(size.x / 2 + margin, size.y / 2 + margin, 1);
    flow_.fluid.set_velocity(Zone::box(centre - half, centre + half), [&](glm::vec3 /*point*/) { return jet; });
  }
}

}  // namespace whorl::smoke
