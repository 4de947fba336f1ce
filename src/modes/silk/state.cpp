#include "modes/silk/state.h"

#include <algorithm>

namespace whorl::silk {

void State::reset(const Params& params, const Framing& framing, const Start& from) {
  start = from;
  clock = NoiseClock(start.loop_ticks);
  shapes.follow(params.flat_shapes());
  graph_motion.follow(params.formula, framing.stage);
  retune(params, framing);
}

void State::retune(const Params& params, const Framing& framing) {
  if (params.shows_file()) file.load(params.file, params.flip_green);
  const Box before = world.bounds;
  shape_world(params, framing.stage);
  // The old particles have no place in another world.
  if (before.min != world.bounds.min || before.max != world.bounds.max) {
    stirring = {};
    strands = {};
    brushes = {};
  }
  update_flows(params, framing.groove);
  if (params.shows(FieldKind::kFluid)) tank.retune(params.fluid, world, start.seed);
  if (params.shows_streaks()) {
    with_streak_scene(params, [&](const StreakScene& scene) { streaks.retune(params.streaks, scene); });
  } else {
    streaks = {};
  }

  if (!params.split) {
    strands[1] = {};
    born[1] = {};
    brushes[1] = {};
    clearings[1] = {};
  }
  if (!params.wipes()) clearings = {};
  // A view that opens later starts from the same particles, so that only the field differs.
  if (params.split && strands[1].columns().count == 0) strands[1] = strands[0];
  retune_strands(params);
  for (int view = 0; view < params.views(); ++view) {
    brushes[view].retune(params);
    if (params.wipes()) clearings[view].retune(framing.stage);
  }
}

void State::retune_strands(const Params& params) {
  const auto sources = params.is_3d() ? std::span<const ShapeSource>() : shapes.sources();
  StrandParams scattered = params.strands;
  if (!sources.empty()) scattered.count = 0;
  for (int view = 0; view < params.views(); ++view) {
    strands[view].retune(scattered, start, medium(params, view));
    strands[view].keep_trails(params.is_3d() ? params.picture.trail_seconds : 0);
    born[view].retune({start.seed, params.strands.count, params.strands.lifetime}, sources);
  }
}

void State::step(Params& params, const Framing& framing, const Tick& now) {
  tick = now.index;
  for (const Pointer& pointer : now.pointers) {
    if (pointer.right_click && params.has_obstacles()) toggle_obstacle(params.obstacles, pointer.position);
  }
  for (int view = 0; view < params.views() && now.first_down().down; ++view)
    clearings[view].watch(flow(params.field_of(view)));
  if (shapes.step(params.flat_shapes(), now.pointers)) retune_strands(params);
  shape_world(params, framing.stage);
  clock.advance(params.flow.noise.evolve);
  formula_seconds += seconds_at(1) * params.formula.rate;
  stirring.fade(params.stir, world.unit);
  stir(params.stir, camera(framing), now.pointers);
  update_flows(params, framing.groove);
  rings.step(framing.groove, start.seed);
  if (params.shows(FieldKind::kFluid))
    tank.step(params.fluid.moved_by(framing.groove), world, params.stir, now.pointers);
  if (params.shows_streaks())
    with_streak_scene(params, [&](const StreakScene& scene) { streaks.step(params.streaks, scene, now.pointers); });
  graph_motion.follow(params.formula, framing.stage);
  for (int view = 0; view < params.views(); ++view) {
    if (const StageShift shift = shift_of(params, view); shift.moves())
      strands[view].shift(shift, medium(params, view), tick);
    strands[view].step(params.strands.integrator, medium(params, view), tick);
    const Flow& carrier = flow(params.field_of(view));
    born[view].step(shapes.sources(), world.obstacles, [&](Vectors position, Vectors motion, std::size_t count) {
      advect(params.strands.integrator, carrier, position, count, kTickSeconds * carrier.scales().pace, motion);
    });
  }
  show_drag(params, camera(framing), now);
}

void State::show_drag(const Params& params, const Camera& camera, const Tick& now) {
  // A push returns round its sides, out to twice the drag's radius.
  const float reach = 2 * params.stir.radius;
  for (int view = 0; view < params.views(); ++view) {
    const FieldKind kind = params.field_of(view);
    brushes[view].step(world, flow(kind), shapes.sources(), camera, start.seed, now);
    // A fluid keeps changing direction by itself, so its trails are wiped half as hard, or only stubs would be left.
    const bool fluid = kind == FieldKind::kFluid;
    clearings[view].step(flow(kind), now.pointers, reach, fluid ? 1 : params.stir.seconds,
                         params.picture.drag_wipe * (fluid ? 0.5f : 1));
  }
}

void State::shape_world(const Params& params, glm::vec2 stage) {
  world = {.bounds = {{0, 0, 0}, {stage, 0}}};
  if (!params.is_3d()) world.obstacles = shapes.with(params.has_obstacles() ? params.obstacles : Discs());
  if (!params.is_3d()) return;
  world.bounds = params.shows_file() ? file.box_3d() : Box{glm::vec3(-1), glm::vec3(1)};
  const glm::vec3 size = world.bounds.size();
  world.unit = std::max({size.x, size.y, size.z}) / kBoxUnits;
}

void State::stir(const StirParams& params, const Camera& camera, const Pointers& pointers) {
  const auto in_world = [&](glm::vec2 point) {
    return camera.perspective ? camera.on_focal_plane(point) : glm::vec3(point, 0);
  };
  for (int i = 0; i < kMostPointers; ++i) {
    if (pointers[i].down)
      stirring.drag(i, in_world(pointers[i].previous), in_world(pointers[i].position), params, world.unit);
  }
}

void State::update_flows(const Params& params, const Groove& groove) {
  const NoiseFlowParams noise = params.flow.moved_by(groove);
  const NoiseFlow::Moment moment{start.seed, clock, stirring.pushes()};
  curl.update(noise, world, moment);
  channels.update(noise, world, moment);
  if (params.shows(FieldKind::kFile)) as_read.update(file, false, world, noise.speed, moment.pushes);
  if (params.shows(FieldKind::kFormula)) typed.update(params.formula, world, formula_seconds, moment.pushes, false);
  repairs_formula = params.repairs_formula();
  if (repairs_formula) {
    typed_repaired.update(params.formula, world, formula_seconds, moment.pushes, true);
  } else if (params.shows(FieldKind::kRepaired)) {
    repaired.update(file, true, world, noise.speed, moment.pushes);
  }
}

const Flow& State::flow(FieldKind kind) const {
  switch (kind) {
    case FieldKind::kChannels: return channels;
    case FieldKind::kFluid: return tank.flow();
    case FieldKind::kFile: return as_read;
    case FieldKind::kRepaired: return repairs_formula ? static_cast<const Flow&>(typed_repaired) : repaired;
    case FieldKind::kFormula: return typed;
    default: return curl;
  }
}

StageShift State::shift_of(const Params& params, int view) const {
  const bool is_graph = flow(params.field_of(view)).scales().has_gaps && !params.is_3d();
  return is_graph && !params.shows_streaks() && !params.has_sources() ? graph_motion.shift() : StageShift();
}

Medium State::medium(const Params& params, int view) const {
  const FieldKind kind = params.field_of(view);
  const bool has_psi = kind == FieldKind::kFluid || (flow(kind).scales().has_gaps && !params.is_3d());
  Medium medium{.world = world, .flow = flow(kind), .streamlines = has_psi ? flow(kind) : curl};
  const NoiseParams seams{
      .type = NoiseType::kSimplex, .frequency = 1.5f, .octaves = 1, .evolve = params.flow.noise.evolve};
  for (std::uint32_t i = 0; i < medium.seams.size() && params.is_3d(); ++i) {
    medium.seams[i] = Noise(seams, {3, kBoxUnits * world.unit}, Random(start.seed).bits(3 + i), clock);
  }
  return medium;
}

Camera State::camera(const Framing& framing) const {
  if (world.dimensions() == 2) return framing.flat_camera();
  // The orbit's parameters are for a box of ±1.
  Camera camera = framing.orbit_camera(tick);
  const glm::vec3 middle = (world.bounds.min + world.bounds.max) / 2.0f;
  for (glm::vec3* point : {&camera.eye, &camera.previous_eye, &camera.target}) {
    *point = middle + *point * (kBoxUnits / 2 * world.unit);
  }
  return camera;
}

void State::with_streak_scene(const Params& params, FunctionRef<void(const StreakScene&)> use) const {
  const Flow& carrier = flow(params.field);
  const glm::vec2 stage(world.bounds.size());
  const Rake rake{params.streaks.rake.from * stage, params.streaks.rake.to * stage};
  const auto velocity = [&](ConstVectors points, std::size_t count, Vectors out) {
    carrier.velocity(points, count, out);
    for (std::size_t i = 0; i < count; ++i) out.set(i, glm::vec3(out[0][i], out[1][i], 0) * carrier.scales().pace);
  };
  use({velocity, {&rake, 1}, world.obstacles.items(), stage});
}

}  // namespace whorl::silk
