#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "core/portable_math.h"
#include "flows/arrays.h"
#include "materials/lives.h"
#include "modes/smoke/state.h"

namespace whorl::smoke {
namespace {

constexpr std::array<glm::vec3, kMostLayers> kAxes3d = {{{0, 0, 1}, {1, 0, 0}, {0, 0.6f, 0.8f}, {0.8f, 0.6f, 0}}};

float layer_radius(const Params& params, std::size_t layer) {
  return params.embedded.radius / static_cast<float>(1 << layer);
}

/// The radius of the patch of spin that an emitter writes.
constexpr float kPatchRadius = 70;
/// The R² of find_flow, chosen so that a patch of spin ω₀ (1 − r²/a²)² turns at ω₀ at its centre.
constexpr float kReachSquared = kPatchRadius * kPatchRadius / 4;
constexpr std::int64_t kIntervalTicks = 36;
constexpr int kMostColumns = 1024;
constexpr float kCoarseCell = 16;
constexpr int kMostSubsteps = 8;

Lattice over(Lattice shape, const Column<float>& values) {
  shape.values = values.data();
  return shape;
}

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

void EmbeddedVortices::retune(const State& state, const Params& params) {
  const auto layers = static_cast<std::size_t>(params.embedded.layers);
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    Movers& centres = layers_[layer];
    const std::size_t had = centres.size();
    centres.resize(layer < layers ? state.puffs.count() : 0);
    for (std::size_t slot = had; slot < centres.size(); ++slot) {
      embed(state, params, layer, slot, -state.puffs.life(slot).age, state.puffs.movers().position(slot),
            state.puffs.movers().velocity(slot));
    }
  }
}

void EmbeddedVortices::stir_own(const State& state, const Params& params, const MoverBlock& block, std::size_t first) {
  const Air air = state.air(params);
  BlockArray gains{};
  for (std::size_t i = 0; i < block.count; ++i) {
    const float left = state.puffs.alpha(first + i);
    gains[i] = params.rules.grip * 4 * left * (1 - left);
    if (state.puffs.life(first + i).age == 0) embed_at_birth(state, params, first + i);
  }
  for (std::size_t layer = 0; layer < static_cast<std::size_t>(params.embedded.layers); ++layer) {
    const MoverBlock centres = layers_[layer].block(first, first + block.count, block.is_3d);
    blow(air, centres);
    travel(air, 0, params.rules.bounce, centres);
    blend_toward({centres, gains.data(), kAxes3d[block.is_3d ? layer : 0],
                  layer_radius(params, layer) * layer_radius(params, layer)},
                 params.rules.blend, block);
  }
}

void EmbeddedVortices::embed_at_birth(const State& state, const Params& params, std::size_t slot) {
  glm::vec3 position = state.puffs.movers().position(slot);
  glm::vec3 velocity = state.puffs.movers().velocity(slot);
  if (state.puffs.source(slot) < state.nozzles.all().size()) {
    const Nozzles::Nozzle& nozzle = state.nozzles.all()[state.puffs.source(slot)];
    velocity = nozzle.heading * nozzle.emitter.speed;
    // The puffs of a small emitter share their vortices; those of a wide one are too far apart for that.
    if (glm::length(nozzle.size) < params.embedded.radius) position = nozzle.centre;
  }
  for (int layer = 0; layer < params.embedded.layers; ++layer)
    embed(state, params, layer, slot, state.tick, position, velocity);
}

/// Time is cut into intervals, in each of which the stream moves about three radii. The puffs of one sheet that are
/// born in one interval copy the vortex that left in its middle.
void EmbeddedVortices::embed(const State& state, const Params& params, std::size_t layer, std::size_t slot,
                             std::int64_t birth, glm::vec3 position, glm::vec3 velocity) {
  const Random own(state.puffs.traits(slot), static_cast<std::uint32_t>(layer));
  const std::uint32_t sheet = state.puffs.traits(slot) % params.embedded.sheets;
  const Random of_sheet(state.turbulence_seed, sheet * (kMostEmitters + 2) + state.puffs.source(slot),
                        static_cast<std::uint32_t>(layer));
  const double interval_ticks = 3 * layer_radius(params, layer) / std::max(glm::length(velocity), 0.5f);
  const double time = static_cast<double>(birth) / interval_ticks + of_sheet.unit(0);
  const double interval = std::floor(time);
  const Random shared(of_sheet.bits(1), static_cast<std::uint32_t>(std::llround(interval)));

  const glm::vec3 ahead = velocity * static_cast<float>((time - interval - 0.5) * interval_ticks);
  const glm::vec3 aside = random_direction(shared, 0, params.is_3d()) * (0.7f * layer_radius(params, layer));
  const glm::vec3 wander = random_direction(shared, 2, params.is_3d()) * (0.15f * glm::length(velocity));
  const float rate = params.embedded.speed * std::sqrt(static_cast<float>(1 << layer)) * own.between(0, 0.9f, 1.1f);
  layers_[layer].place(slot, position + ahead + aside, velocity + wander, shared.unit(4) < 0.5f ? rate : -rate);
}

void SpinGrid::retune(const State& state, const Params& params) {
  const glm::vec2 margin(kGridMargin * state.stage.y);
  const float spacing =
      std::max(state.stage.y / static_cast<float>(params.grid.resolution), state.stage.x / kMostColumns);
  if (spacing != shape_.spacing || spin_.empty()) {
    reshape({.points = glm::ivec2((state.stage + 2.0f * margin) / spacing) + 2, .origin = -margin, .spacing = spacing});
  }
  find_flow(params.air.wind);
}

void SpinGrid::step(const State& state, const Params& params) {
  const auto steps = static_cast<float>(substeps());
  const Propagation substep{.flow_x = &flow_x_[first_inner()],
                            .flow_y = &flow_y_[first_inner()],
                            .cells_per_flow = 1 / (shape_.spacing * steps),
                            .spread = params.grid.spread / steps,
                            .damping = portable::pow(params.grid.damping, 1 / steps),
                            .row = row(),
                            .count = inner_count()};
  for (Column<float>* field : {&u_, &v_, &spin_}) {
    for (int i = 0; i < substeps(); ++i) {
      propagate(substep, &(*field)[first_inner()], &next_[first_inner()]);
      field->swap(next_);
      zero_edges(*field);
    }
  }
  write_emitters(state, params);
  for (const Body& body : state.bodies.all()) {
    if (!body.outline.figure) write_velocity(body, params.air.wind, 0.5f);
  }
  for (const PointerTool& tool : state.pointer_tools) {
    if (tool.stir)
      write_velocity({tool.stir->centre, tool.stir->velocity, 2 * tool.stir->radius}, params.air.wind, 0.3f);
  }
  find_flow(params.air.wind);
}

void SpinGrid::stir(const Params& params, const MoverBlock& movers) const {
  BlockArray vx;
  BlockArray vy;
  sample_lattice(over(shape_, flow_x_), movers.position[0], movers.position[1], movers.count, vx.data());
  sample_lattice(over(shape_, flow_y_), movers.position[0], movers.position[1], movers.count, vy.data());
  take_up_flow(vx.data(), vy.data(), 1, params.hold, movers);
}

/// Fine cells need shorter steps to keep up with the flow.
int SpinGrid::substeps() const {
  return std::min(static_cast<int>(std::ceil(kCoarseCell / shape_.spacing)), kMostSubsteps);
}

/// Keeps the flow that is there.
void SpinGrid::reshape(const Lattice& shape) {
  const Lattice old = std::exchange(shape_, shape);
  const std::size_t size = padded(cells()) + kMaxLanes;
  Column<float> x(size);
  Column<float> y(size);
  for (std::size_t i = 0; i < cells(); ++i) {
    x[i] = place(i % row(), i / row()).x;
    y[i] = place(i % row(), i / row()).y;
  }
  for (Column<float>* field : {&u_, &v_, &spin_}) {
    Column<float> resampled(size);
    if (!field->empty()) sample_lattice(over(old, *field), x.data(), y.data(), cells(), resampled.data());
    *field = std::move(resampled);
    zero_edges(*field);
  }
  for (Column<float>* column : {&flow_x_, &flow_y_, &next_}) column->assign(size, 0);
}

void SpinGrid::zero_edges(Column<float>& field) const {
  std::fill_n(field.begin(), row(), 0.0f);
  std::fill(field.begin() + static_cast<std::ptrdiff_t>(cells() - row()), field.end(), 0.0f);
  for (std::size_t start = row(); start < cells(); start += row()) field[start - 1] = field[start] = 0;
}

/// Calls write(index, weight) for the inner points within a disc, with a weight that falls smoothly from 1 to 0.
template <typename Write>
void SpinGrid::for_patch(glm::vec2 centre, float radius, const Write& write) const {
  const auto point_after = [&](glm::vec2 at) {
    return glm::uvec2(
        glm::clamp((at - shape_.origin) / shape_.spacing + 1.0f, glm::vec2(1), glm::vec2(shape_.points - 1)));
  };
  const glm::uvec2 first = point_after(centre - radius);
  const glm::uvec2 end = point_after(centre + radius);
  for (std::size_t y = first.y; y < end.y; ++y) {
    for (std::size_t x = first.x; x < end.x; ++x) {
      const glm::vec2 offset = (place(x, y) - centre) / radius;
      const float inside = std::max(1 - glm::dot(offset, offset), 0.0f);
      write(y * row() + x, inside * inside);
    }
  }
}

void SpinGrid::write_velocity(const Body& disc, glm::vec2 wind, float share) {
  const glm::vec2 through_wind = glm::vec2(disc.velocity) - wind;
  for_patch(disc.centre, std::max(disc.radius, shape_.spacing), [&](std::size_t i, float weight) {
    u_[i] += (through_wind.x - u_[i]) * weight * share;
    v_[i] += (through_wind.y - v_[i]) * weight * share;
  });
}

/// Each emitter writes its jet, and beside it a patch of spin that changes side and sign in each interval.
void SpinGrid::write_emitters(const State& state, const Params& params) {
  const std::int64_t interval = (state.tick - (state.tick < 0 ? kIntervalTicks - 1 : 0)) / kIntervalTicks;
  std::uint32_t index = 0;
  for (const Nozzles::Nozzle& nozzle : state.nozzles.all()) {
    const Random random(state.turbulence_seed, index++, static_cast<std::uint32_t>(interval));
    const float side = interval % 2 == 0 ? 1 : -1;
    const glm::vec2 within = glm::vec2(nozzle.size) * (glm::vec2(random.unit(0), random.unit(1)) - 0.5f);
    const glm::vec2 heading(nozzle.heading);
    const glm::vec2 offset = heading * 1.5f + glm::vec2(-heading.y, heading.x) * (side * random.between(2, 0, 0.6f));
    const float spin = side * params.grid.speed * random.between(3, 0.6f, 1.4f) * 2 / kIntervalTicks;
    write_velocity({nozzle.centre, nozzle.heading * nozzle.emitter.speed, kPatchRadius}, params.air.wind, 0.3f);
    for_patch(glm::vec2(nozzle.centre) + within + offset * kPatchRadius, kPatchRadius,
              [&](std::size_t i, float weight) { spin_[i] = std::clamp(spin_[i] + spin * weight, -1.0f, 1.0f); });
  }
}

// flow = wind + u + R² (∂ω/∂y, −∂ω/∂x): a cell's spin ω turns its neighbours about it, and their sum is a curl.
void SpinGrid::find_flow(glm::vec2 wind) {
  const float lever = kReachSquared / (2 * shape_.spacing);
  const auto component = [&](Column<float>& flow, const Column<float>& own, std::size_t across, float arm,
                             float added) {
    flow = own;
    float* inner = &flow[first_inner()];
    add_scaled(inner, arm, &spin_[first_inner() + across], inner_count(), inner);
    add_scaled(inner, -arm, &spin_[first_inner() - across], inner_count(), inner);
    zero_edges(flow);
    for (float& speed : flow) speed += added;
  };
  component(flow_x_, u_, row(), lever, wind.x);
  component(flow_y_, v_, 1, -lever, wind.y);
}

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
