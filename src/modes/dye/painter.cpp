#include "modes/dye/painter.h"

#include "materials/force_painter.h"

#include "flows/arrays.h"

namespace whorl::dye {

void Painter::paint(DrawList& list) {
  constexpr std::array<std::string_view, 6> kTitles = {"Fluid",    "Curl noise",   "Two channels",
                                                       "Rotation", "Your formula", "Its divergence-free part"};
  for (int index = 0; index < params.views(); ++index) {
    View& view = list.views.add();
    view.title = kTitles[static_cast<int>(params.flow_of(index))];
    view.camera = staging.flat_camera();
    view.shift = state.shift_of(params, index);
    paint_sparks(state.sparks[index], state.dye[index], view);
    if (list.trails_only) continue;
    const Flow& flow = state.flow(params.flow_of(index));
    const auto velocity = [&](ConstVectors at, std::size_t count, Vectors out) {
      flow.velocity(at, count, out);
      for (int axis = 0; axis < 2; ++axis) rescale(0, flow.scales().pace, out[axis], count, out[axis]);
    };
    paint_dye(state.dye[index], velocity, params.look, view);
    if (params.has_obstacles()) paint_obstacles(params.obstacles, view);
    shapes.paint(params.shapes, state.shapes, true, list.look, view);
    if (params.flow_of(index) == FlowKind::kFluid && params.tank.shows_forces)
      paint_forces(state.tank.balance(), list.look, view);
  }
}

void Painter::paint_sparks(const Sparks& sparks, const DyeGrid& dye, View& view) const {
  if (params.spark_light == 0) return;
  view.stroke_width = 1.1f;
  view.strokes.reserve(sparks.lives.size());
  for (std::uint32_t slot = 0; slot < sparks.lives.size(); ++slot) {
    const Life& life = sparks.lives[slot];
    const glm::vec2 place = sparks.position.get(slot);
    const Dye under = dye.at(place);
    const float lived = (static_cast<float>(life.age) + 0.5f) / static_cast<float>(life.length);
    // A few are bright, and most are faint.
    const float own = random_of(sparks.plan, slot, life.generation).unit(2);
    const float light =
        4 * lived * (1 - lived) * (0.25f + 3 * own * own * own) * (0.1f + std::min(under.density, 1.0f));
    view.strokes.emplace_back(place, sparks.motion.get(slot), params.spark_light * light, 0.35f + 0.65f * under.hue,
                              0.6f + 0.4f * own);
  }
}

}  // namespace whorl::dye
