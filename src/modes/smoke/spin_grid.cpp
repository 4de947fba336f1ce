#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "core/portable_math.h"
#include "flows/arrays.h"
#include "modes/smoke/state.h"

namespace whorl::smoke {
namespace {

/// The radius of the patch of spin that an emitter writes.
constexpr float kPatchRadius = 70;
/// A patch ω₀ (1 − r²/a²)² then turns at ω₀ at its centre.
constexpr float kReachSquared = kPatchRadius * kPatchRadius / 4;
constexpr std::int64_t kSpellTicks = 36;
constexpr int kMostColumns = 1024;
constexpr float kCoarseCell = 16;
constexpr int kMostSubsteps = 8;

Lattice over(Lattice shape, const Column<float>& values) {
  shape.values = values.data();
  return shape;
}

}  // namespace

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
      rest_edges(*field);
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
    rest_edges(*field);
  }
  for (Column<float>* column : {&flow_x_, &flow_y_, &next_}) column->assign(size, 0);
}

void SpinGrid::rest_edges(Column<float>& field) const {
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

/// Each blows its jet, and beside it, spell by spell, turns a patch one way and then the other.
void SpinGrid::write_emitters(const State& state, const Params& params) {
  const std::int64_t spell = (state.tick - (state.tick < 0 ? kSpellTicks - 1 : 0)) / kSpellTicks;
  std::uint32_t index = 0;
  for (const Nozzles::Nozzle& nozzle : state.nozzles.all()) {
    const Random random(state.turbulence_seed, index++, static_cast<std::uint32_t>(spell));
    const float side = spell % 2 == 0 ? 1 : -1;
    const glm::vec2 within = glm::vec2(nozzle.size) * (glm::vec2(random.unit(0), random.unit(1)) - 0.5f);
    const glm::vec2 heading(nozzle.heading);
    const glm::vec2 offset = heading * 1.5f + glm::vec2(-heading.y, heading.x) * (side * random.between(2, 0, 0.6f));
    const float spin = side * params.grid.speed * random.between(3, 0.6f, 1.4f) * 2 / kSpellTicks;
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
    rest_edges(flow);
    for (float& speed : flow) speed += added;
  };
  component(flow_x_, u_, row(), lever, wind.x);
  component(flow_y_, v_, 1, -lever, wind.y);
}

}  // namespace whorl::smoke
