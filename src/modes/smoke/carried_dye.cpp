#include "modes/smoke/carried_dye.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "core/parallel.h"
#include "core/portable_math.h"
#include "modes/smoke/state.h"

namespace whorl::smoke {
namespace {

constexpr float kFlowRows = 100, kMostFlowColumns = 400;
/// The warm-up carries the dye this many ticks at a time. Long steps leave ribs by the emitters, so its last ticks are
/// taken in short ones.
constexpr int kDyeWarmUpStride = 6, kLastDyeStride = 2, kLastWarmUpTicks = 72;
constexpr float kFreshDye = 2;

/// From 0 up to 1 and back in each whole turn.
float up_and_down(float turns) { return 2 * std::abs(turns - std::floor(turns + 0.5f)); }

}  // namespace

void CarriedDye::retune(const State& state, const Params& params) {
  if (!params.has_dye()) {
    *this = {};
    return;
  }
  grid_.shape(state.stage, params.dye.resolution);
  grid_.set_inks(inks_of(state.shapes.sources()));
  lattice_.spacing = std::max(state.stage.y / kFlowRows, state.stage.x / kMostFlowColumns);
  lattice_.points = glm::ivec2(state.stage / lattice_.spacing) + 2;
  for (Column<float>& component : flow_)
    component.resize(static_cast<std::size_t>(lattice_.points.x) * lattice_.points.y);
}

void CarriedDye::step(const State& state, const Params& params) {
  const int ticks = state.tick > 0 ? 1 : state.tick > -kLastWarmUpTicks ? kLastDyeStride : kDyeWarmUpStride;
  if (!params.has_dye() || state.tick % ticks != 0) return;
  const float seconds = static_cast<float>(ticks) * kTickSeconds;
  find_flow(state, params);
  clear_inflow(state.stage);
  grid_.advect([this](ConstVectors points, std::size_t count, Vectors out) { velocity(points, count, out); }, seconds,
               portable::exp(-params.dye.fade * seconds));
  emit_dye(state, params, ticks);
  for (int i = 0; i < kMostPointers; ++i) follow_pointer(state, params, i);
  for (const ShapeSource& source : state.shapes.sources()) grid_.soak(source, ticks);
  for (const Body& body : state.bodies.all()) grid_.erase(body.shape());
}

void CarriedDye::paint(const Params& params, View& view) const {
  if (!params.has_dye()) return;
  paint_dye(
      grid_, [this](ConstVectors points, std::size_t count, Vectors out) { velocity(points, count, out); },
      params.dye.look, view);
}

void CarriedDye::find_flow(const State& state, const Params& params) {
  const auto row = static_cast<std::size_t>(lattice_.points.x);
  parallel_for(flow_[0].size(), kParticleBlock, [&](std::size_t begin, std::size_t end) {
    Batch points{}, found{};
    for_each_batch(begin, end, [&](std::size_t first, std::size_t count) {
      for (std::size_t i = 0; i < count; ++i) {
        points.set(i, glm::vec3((first + i) % row, (first + i) / row, 0) * lattice_.spacing);
      }
      state.settled_velocity(params, state.air(params), points, count, found);
      for (int axis = 0; axis < 2; ++axis) std::copy_n(found[axis], count, &flow_[axis][first]);
    });
  });
}

void CarriedDye::velocity(ConstVectors points, std::size_t count, Vectors out) const {
  Lattice component = lattice_;
  for (int axis = 0; axis < 2; ++axis) {
    component.values = flow_[axis].data();
    sample_lattice(component, points[0], points[1], count, out[axis]);
  }
}

/// The air that blows in is clear. The grid would take it to be like the dye at its edge, and draw that out in a band.
void CarriedDye::clear_inflow(glm::vec2 stage) {
  for (int side = 0; side < 4; ++side) {
    const int across = side / 2, along = 1 - across;
    const bool far_side = side % 2 == 1;
    glm::ivec2 node(0);
    node[across] = far_side ? lattice_.points[across] - 2 : 0;
    for (; node[along] < lattice_.points[along]; ++node[along]) {
      glm::vec2 place = glm::vec2(node) * lattice_.spacing;
      place[across] = far_side ? stage[across] : 0;
      const float speed = flow_[across][node.y * lattice_.points.x + node.x];
      if ((far_side ? -speed : speed) <= 0 || grid_.at(place).density < 1e-3f) continue;
      glm::vec2 half(0);
      half[along] = lattice_.spacing;
      grid_.paint({.from = place - half, .to = place + half, .radius = 2 * grid_.cell_size(), .dye = {}});
    }
  }
}

void CarriedDye::emit_dye(const State& state, const Params& params, int ticks) {
  const std::span nozzles = state.nozzles.all();
  for (std::size_t i = 0; i < nozzles.size(); ++i) {
    const Nozzles::Nozzle& nozzle = nozzles[i];
    if (nozzle.emitter.share == 0) continue;
    const float radius = std::clamp(std::max(nozzle.size.x, nozzle.size.y) / 2, 4.0f, 200.0f);
    // An emitter that is off the stage lets its dye in at the edge.
    const glm::vec2 heading(nozzle.heading);
    const glm::vec2 mouth = glm::clamp(glm::vec2(nozzle.centre), glm::vec2(0), state.stage);
    const float place = static_cast<float>(i) / std::max(static_cast<float>(nozzles.size()) - 1, 1.0f);
    const float drift = up_and_down(static_cast<float>(state.tick % 600) / 600 + 0.4f * place) - 0.5f;
    grid_.paint({.from = mouth - heading * (0.3f * radius),
                 .to = mouth + heading * (nozzle.emitter.speed * static_cast<float>(ticks)),
                 .radius = radius,
                 .dye = {kFreshDye,
                         std::clamp(glm::mix(params.dye.hues.x, params.dye.hues.y, place) + 0.12f * drift, 0.0f, 1.0f)},
                 .ribbons = static_cast<float>(params.dye.ribbons),
                 .hue_spread = 0.3f,
                 .feathered = true});
  }
}

void CarriedDye::follow_pointer(const State& state, const Params& params, int pointer) {
  const PointerTool& tool = state.pointer_tools[pointer];
  const std::optional<DragPath>& path = tool.path;
  const bool starts = path && !painting_[pointer];
  painting_[pointer] = path.has_value();
  if (!path || params.drag.smoke == 0) return;
  if (starts) stroke_[pointer] = ++strokes_;
  // The colour moves along the palette, along a stroke and from one to the next.
  const float turns = 0.19f * static_cast<float>(stroke_[pointer] % 1000) + 0.2f + tool.travelled / 3000;
  grid_.paint({.from = path->from,
               .to = path->to,
               .radius = params.drag.radius,
               .dye = {2 * kFreshDye * params.drag.smoke, 0.05f + 0.9f * up_and_down(turns)},
               .ribbons = 0.75f * static_cast<float>(params.dye.ribbons),
               .hue_spread = 0.3f,
               .starts = starts});
}

}  // namespace whorl::smoke
