#include "modes/silk/fluid_field.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "core/column.h"
#include "core/portable_math.h"
#include "core/random.h"
#include "core/units.h"
#include "modes/silk/params.h"

namespace whorl::silk {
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

/// Paddles that reach `radius`, each twisting at a top speed of 1 times the share of its strength that it has at a
/// tick. They turn either way, and fade in and out at staggered times.
Records<Whirl, kMostPaddles> paddles_at(std::int64_t tick, std::uint32_t seed, const Box& box, float radius) {
  Records<Whirl, kMostPaddles> paddles;
  const glm::vec3 size = box.size();
  const int count = std::clamp(static_cast<int>(0.9f * size.x * size.y / (radius * radius)), 2, kMostPaddles);
  for (int slot = 0; slot < count; ++slot) {
    const std::int64_t clock = tick + kPaddleTicks * slot / count;
    const Random random(combine(seed, kPaddleSeed), slot, static_cast<std::uint32_t>(clock / kPaddleTicks));
    const float lived = static_cast<float>(clock % kPaddleTicks) / kPaddleTicks;
    const float reach = radius * random.between(2, 0.5f, 1.2f);
    const float strength = (slot % 2 == 0 ? 4.0f : -4.0f) * lived * (1 - lived);
    paddles.add(
        {.centre = box.min + size * glm::vec3(random.between(0, 0.05f, 0.95f), random.between(1, 0.05f, 0.95f), 0),
         .spin = {0, 0, strength / (kWhirlPeak * reach)},
         .radius = reach});
  }
  return paddles;
}

}  // namespace

void FluidFlow::retune(const FluidFlowParams& params, const World& world, std::uint32_t seed) {
  seed_ = seed;
  const bool starting = fluid_.dimensions() == 0;
  const bool obstacles_moved = !std::ranges::equal(world.obstacles, obstacles_.items());
  if (params.solver.resolution == resolution_ && !obstacles_moved) return;
  resolution_ = params.solver.resolution;
  obstacles_ = {};
  for (const Obstacle& obstacle : world.obstacles) obstacles_.add(obstacle);

  fluid_.shape(domain_of(params, world.bounds), resolution_, [&](glm::vec3 point) {
    Wall wall{.sticky = true};
    for (const Obstacle& obstacle : world.obstacles) {
      wall.distance = std::min(wall.distance, glm::distance(glm::vec2(point), obstacle.centre) - obstacle.radius);
    }
    return wall;
  });
  const glm::ivec3 cells = fluid_.cells();
  const glm::vec3 corner = fluid_.velocity_grid().origin;
  scales_.reach = {corner, corner + glm::vec3(cells.x, cells.y, 0) * fluid_.cell_size()};
  scales_.probe_step = fluid_.cell_size() / 16;
  stream_.resize(static_cast<std::size_t>(cells.x + 1) * (cells.y + 1));
  if (starting) {
    start(params);
  } else if (obstacles_moved) {
    fluid_.project();
  }
  take_stock();
}

void FluidFlow::start(const FluidFlowParams& params) {
  if (params.setup == FluidSetup::kStirred) {
    auto paddles = paddles_at(0, seed_, scales_.reach, params.eddy_radius);
    for (Whirl& whirl : paddles.items()) whirl.spin *= params.start_speed;
    fluid_.add_whirls(paddles.items());
  }
  experiment_.start(fluid_, params, scales_.reach, obstacles_.items());
}

void FluidFlow::paddle(const FluidFlowParams& params) {
  const float kept = portable::exp(-params.drag * kTickSeconds);
  fluid_.change_velocity(Zone::everywhere(),
                         [=](glm::vec3 /*point*/, int /*axis*/, float value) { return value * kept; });
  auto paddles = paddles_at(tick_, seed_, scales_.reach, params.eddy_radius);
  for (Whirl& whirl : paddles.items()) whirl.spin *= params.forcing * kPaddlePush * kTickSeconds;
  fluid_.add_whirls(paddles.items());
}

// The fluid near the pointer's path is drawn toward the pointer's velocity. A force would build up without bound.
void FluidFlow::follow_pointer(const StirParams& stir, const Pointer& pointer) {
  const glm::vec3 from(pointer.previous, 0), path(pointer.motion(), 0);
  const float length = glm::length(path);
  if (!pointer.down || !(length > 1e-3f) || stir.strength == 0) return;
  experiment_.disturb();
  const float speed = std::min(length / kTickSeconds * stir.strength, kFastestDrag * scales_.reach.size().y);
  const float radius = std::max(stir.radius / 2, 1.5f * fluid_.cell_size());
  const float grip = std::min(0.15f + length / radius, 0.8f);
  const auto share = [&](glm::vec3 point) {
    const glm::vec3 aside =
        point - from - path * std::clamp(glm::dot(point - from, path) / (length * length), 0.0f, 1.0f);
    const float near = std::max(1 - glm::dot(aside, aside) / (radius * radius), 0.0f);
    return grip * near * near;
  };
  fluid_.blend_velocity(
      Zone::box(glm::min(from, from + path) - radius, glm::max(from, from + path) + radius),
      [&](glm::vec3 /*point*/) { return path * (speed / length); }, share);
}

void FluidFlow::step(const FluidFlowParams& params, const World& world, const StirParams& stir,
                     const Pointer& pointer) {
  retune(params, world, seed_);
  ++tick_;
  fluid_.step(params.solver, kTickSeconds, [&] {
    if (params.setup == FluidSetup::kStirred) paddle(params);
    follow_pointer(stir, pointer);
  });
  experiment_.watch(fluid_, params, obstacles_.items());
  take_stock();
}

void FluidFlow::take_stock() {
  scales_.speed = static_cast<float>(std::sqrt(2 * fluid_.kinetic_energy()));
  fluid_.find_stream_function(stream_);
  double sum = 0, squares = 0;
  for (const double value : stream_) {
    sum += value;
    squares += value * value;
  }
  const double mean = sum / static_cast<double>(stream_.size());
  stream_mean_ = static_cast<float>(mean);
  per_stream_ =
      static_cast<float>(1 / std::sqrt(std::max(squares / static_cast<double>(stream_.size()) - mean * mean, 1e-6)));
}

void FluidFlow::velocity(const Inputs& points, std::size_t count, const Outputs& velocities) const {
  fluid_.sample(points[0], points[1], nullptr, padded(count), velocities[0], velocities[1], nullptr);
}

void FluidFlow::vorticity(const Inputs& points, std::size_t count, float* vorticities) const {
  fluid_.sample_vorticity(2, points[0], points[1], nullptr, padded(count), vorticities);
}

void FluidFlow::dye(const Inputs& points, std::size_t count, float* dyes) const {
  const glm::ivec2 cells(fluid_.cells());
  for (std::size_t i = 0; i < count; ++i) {
    const glm::vec2 offset = glm::vec2(points[0][i], points[1][i]) - glm::vec2(scales_.reach.min);
    const glm::vec2 place = glm::clamp(offset / fluid_.cell_size(), glm::vec2(0), glm::vec2(cells));
    const glm::ivec2 cell = glm::min(glm::ivec2(place), cells - 1);
    const glm::vec2 share = place - glm::vec2(cell);
    const auto along_row = [&](int row) {
      const float* corner = &stream_[row * (cells.x + 1) + cell.x];
      return glm::mix(corner[0], corner[1], share.x);
    };
    dyes[i] = (glm::mix(along_row(cell.y), along_row(cell.y + 1), share.y) - stream_mean_) * per_stream_;
  }
}

void FluidFlow::measure(Readouts& readouts, int view) const {
  experiment_.measure(fluid_, readouts, view);
  fluid_.measure(readouts, view);
}

Explanation explain_fluid(const FluidFlowParams& params) {
  return {
      .idea = fmt::format("The strands ride a real fluid. Each tick its velocity carries itself along and spreads by "
                          "viscosity, and then a pressure is found that takes out all its divergence. {}",
                          idea_of(params.setup)),
      .formulas = {fmt::format("∂u/∂t = −(u · grad) u − grad p + ν Δu + f,  ν = {:g}", params.solver.viscosity),
                   fmt::format("div u = 0 on a grid {} cells high", params.solver.resolution)},
      .to_try = "Drag once and let go: the pair of eddies travels on by itself, which no noise does.",
      .source = "Stam, Stable Fluids, 1999; Selle and others, An Unconditionally Stable MacCormack Method, 2008"};
}

}  // namespace whorl::silk
