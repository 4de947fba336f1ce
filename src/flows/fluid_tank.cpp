#include "flows/fluid_tank.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "core/portable_math.h"
#include "core/random.h"
#include "core/units.h"

namespace whorl {
namespace {

constexpr std::uint32_t kPaddleSeed = 0xf101d;
constexpr int kMostPaddles = 64;
constexpr std::int64_t kPaddleTicks = 6 * kTicksPerSecond;
/// The fastest that a paddle speeds the fluid up, in units/s², at a forcing of 1.
constexpr float kPaddlePush = 70;
/// A whirl's top speed over its spin times its radius.
constexpr float kWhirlPeak = 0.286f;
/// Wilder drags than this many stage heights a second push no harder.
constexpr float kFastestDrag = 2;

}  // namespace

/// Each paddle is a whirl that reaches about `radius`, and adds up to `speed`. They turn either way, and fade in and
/// out at staggered times.
void FluidTank::add_paddles(std::int64_t tick, float radius, float speed) {
  Records<Whirl, kMostPaddles> paddles;
  const Box& box = flow_.scales().reach;
  const glm::vec3 size = box.size();
  const int count = std::clamp(static_cast<int>(0.9f * size.x * size.y / (radius * radius)), 2, kMostPaddles);
  for (int slot = 0; slot < count; ++slot) {
    const std::int64_t clock = tick + kPaddleTicks * slot / count;
    const Random random(combine(seed_, kPaddleSeed), slot, static_cast<std::uint32_t>(clock / kPaddleTicks));
    const float lived = static_cast<float>(clock % kPaddleTicks) / kPaddleTicks;
    const float reach = radius * random.between(2, 0.5f, 1.2f);
    const float strength = (slot % 2 == 0 ? 4.0f : -4.0f) * lived * (1 - lived);
    paddles.add(
        {.centre = box.min + size * glm::vec3(random.between(0, 0.05f, 0.95f), random.between(1, 0.05f, 0.95f), 0),
         .spin = {0, 0, strength / (kWhirlPeak * reach) * speed},
         .radius = reach});
  }
  flow_.fluid.add_whirls(paddles.items());
}

void FluidTank::retune(const TankParams& params, const World& world, std::uint32_t seed) {
  seed_ = seed;
  const bool starting = resolution_ == 0;
  const bool obstacles_moved = world.obstacles != obstacles_;
  if (params.solver.resolution == resolution_ && !obstacles_moved) return;
  resolution_ = params.solver.resolution;
  obstacles_ = world.obstacles;
  flow_.shape(domain_of(params, world.bounds), resolution_, obstacles_);
  if (starting) {
    if (params.setup == FluidSetup::kStirred) add_paddles(0, params.eddy_radius, params.start_speed);
    experiment_.start(flow_.fluid, params, flow_.scales().reach, obstacles_.items());
  } else if (obstacles_moved) {
    flow_.fluid.project();
  }
  flow_.update_statistics();
}

void FluidTank::pack() {
  if (resolution_ > 0) packed_ = flow_.set_aside();
}

void FluidTank::unpack() {
  if (!packed_) return;
  flow_.shape(packed_->domain, resolution_, obstacles_);
  flow_.fluid.resume(*packed_);
  flow_.update_statistics();
  packed_.reset();
}

// The fluid near a drag's path is drawn toward its velocity. A force would build up without bound.
void FluidTank::follow(const Drag& drag, float seconds) {
  const glm::vec3 from(drag.from, 0), path(drag.to - drag.from, 0);
  const float length = glm::length(path);
  if (!(length > 1e-3f) || drag.strength == 0) return;
  experiment_.disturb();
  const float speed = std::min(length / seconds * drag.strength, kFastestDrag * flow_.scales().reach.size().y);
  const float radius = std::max(drag.radius, 1.5f * flow_.fluid.cell_size());
  const float grip = std::min(0.15f + length / radius, 0.8f);
  const auto share = [&](glm::vec3 point) {
    const glm::vec3 aside =
        point - from - path * std::clamp(glm::dot(point - from, path) / (length * length), 0.0f, 1.0f);
    const float near = std::max(1 - glm::dot(aside, aside) / (radius * radius), 0.0f);
    return grip * near * near;
  };
  flow_.fluid.blend_velocity(
      Zone::box(glm::min(from, from + path) - radius, glm::max(from, from + path) + radius),
      [&](glm::vec3 /*point*/) { return path * (speed / length); }, share);
}

void FluidTank::step(const TankParams& params, const World& world, std::span<const Drag> drags, int ticks) {
  retune(params, world, seed_);
  tick_ += ticks;
  const float seconds = static_cast<float>(ticks) * kTickSeconds;
  flow_.fluid.step(params.solver, seconds, [&] {
    if (params.setup == FluidSetup::kStirred) {
      flow_.fluid.scale_velocity(portable::exp(-params.drag * seconds));
      add_paddles(tick_, params.eddy_radius, params.forcing * kPaddlePush * seconds);
    }
    for (const Drag& drag : drags) follow(drag, seconds);
  });
  experiment_.watch(flow_.fluid, params, obstacles_.items(), ticks);
  flow_.update_statistics();
}

void declare_tank(ParamTable& table, TankParams& params) {
  table.add("fluid.setup", params.setup, {"stirred", "taylor-green", "cavity", "tunnel", "vortex-pair", "leapfrog"})
      .label("Set-up")
      .restarts()
      .help(
          "A tank that is gently stirred, four decaying vortices, a box with a sliding lid, a stream from the left, "
          "two vortices that should part, or two pairs that leapfrog.");
  table.add("fluid.start_speed", params.start_speed)
      .label("Speed")
      .range(0, 2000)
      .slider(0, 600)
      .unit("units/s")
      .restarts()
      .help("The top speed of the starting flow, or the speed of the lid or the stream.");
  table.shown_if(
      [&params] { return params.setup == FluidSetup::kStirred; },
      [&] {
        table.add("fluid.forcing", params.forcing)
            .label("Stirring force")
            .range(0, 10)
            .slider(0, 4)
            .primary()
            .help("How hard unseen paddles stir the tank; with 0 it comes to rest.");
        table.add("fluid.eddy_radius", params.eddy_radius)
            .label("Eddy radius")
            .range(40, 1000)
            .logarithmic()
            .unit("units")
            .help("The reach of those paddles.");
        table.add("fluid.drag", params.drag)
            .label("Floor drag")
            .range(0, 5)
            .slider(0, 1)
            .unit("1/s")
            .help("Slows all eddies alike. Without it a flat fluid's eddies merge until one fills the tank.");
      });
  table.add("fluid.forces", params.shows_forces)
      .label("Show forces")
      .draws_only()
      .shown_if([&params] { return params.setup == FluidSetup::kTunnel; })
      .help(
          "An arrow for the force on each obstacle, and a plot of lift against angle once the first has been turned.");
  declare_fluid(table, params.solver, 2);
  table.edit("fluid.viscosity").primary();
  table.edit("fluid.confinement").primary();
}

}  // namespace whorl
