#include "modes/dye/state.h"

#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "core/portable_math.h"

namespace whorl::dye {
namespace {

/// The ticks in one step of a warm-up. Semi-Lagrangian steps are stable at any length.
constexpr int kWarmUpStride = 5;

/// Each vortex has a colour of its own, in a bright core and in rings that thin outward.
Dye dye_of_vortices(FluidSetup setup, glm::vec2 stage, glm::vec2 point) {
  const Records<StartingVortex, 4> vortices = starting_vortices(setup, stage);
  if (vortices.count == 0) return {};
  const auto distance = [&](const StartingVortex& vortex) { return glm::distance(point, vortex.centre); };
  const auto nearest = std::ranges::min_element(vortices.items(), {}, distance);
  const auto index = nearest - vortices.items().begin();
  const float out = distance(*nearest) / (stage.y * (vortices.count == 2 ? 0.42f : 0.24f));
  const float ring =
      glm::smoothstep(0.15f, 0.35f, std::abs(glm::fract((vortices.count == 2 ? 17.0f : 7.0f) * out) - 0.5f));
  const float left = std::max(1 - out, 0.0f),
              core = 1 - glm::smoothstep(0.7f, 1.1f, distance(*nearest) / nearest->core);
  // Faint stripes across a long tank show the water that the vortices push aside.
  if (vortices.count > 2 && out >= 1)
    return {0.3f * glm::smoothstep(0.3f, 0.42f, std::abs(glm::fract(14 * point.x / stage.y) - 0.5f)) *
                std::min(4 * (out - 1), 1.0f),
            0.2f};
  const bool warm = index == 1 || index == 2;
  return {glm::mix(ring * (0.25f + 1.5f * left) * std::min(12 * left, 1.0f), 2.6f, core),
          warm ? 0.98f - 0.4f * out : 0.3f - 0.3f * std::min(out, 1.0f)};
}

Dye starting_dye(const Params& params, glm::vec2 stage, glm::vec2 point) {
  const StartingDye start = params.start;
  if (start == StartingDye::kVortices) return dye_of_vortices(params.tank.setup, stage, point);
  if (start == StartingDye::kEven) return {1, point.x / stage.x};
  if (start == StartingDye::kDisc)
    return {in_slotted_disc(stage, point) ? 1.0f : 0, 0.15f + 0.7f * point.y / (0.4f * stage.y)};
  // Bands of random colours, with a thin clear line between each two.
  const float bands = 22 * point.y / stage.y;
  const float band = std::floor(bands);
  return {glm::smoothstep(0.04f, 0.12f, 0.5f - std::abs(bands - band - 0.5f)),
          Random(0xba9d, static_cast<std::uint32_t>(band)).unit(0)};
}

}  // namespace

void State::reset(const Params& params, const Framing& framing, const Start& start) {
  seed = start.seed;
  brushes.reset(seed);
  shapes.follow(params.shapes);
  formula_seconds = -seconds_at(whole_ticks(params.warm_up)) * params.formula.rate;
  graph_motion.follow(params.formula, framing.stage);
  retune(params, framing);
  for (int view = 0; view < params.views() && params.start != StartingDye::kClear; ++view) {
    dye[view].fill([&](glm::vec2 point) { return starting_dye(params, framing.stage, point); });
  }
  for (int left = whole_ticks(params.warm_up); left > 0; left -= kWarmUpStride)
    advance(params, {}, {}, std::min(left, kWarmUpStride));
}

void State::retune(const Params& params, const Framing& framing) {
  update_flows(params, framing.stage, framing.groove);
  if (params.shows(FlowKind::kFluid)) tank.retune(params.tank, world, seed);
  // A view that opens later starts from the same dye, so that only the flow differs.
  if (params.split != (dye[1].cells().x > 0)) {
    dye[1] = params.split ? dye[0] : DyeGrid();
    sparks[1] = params.split ? sparks[0] : Sparks();
  }
  for (int view = 0; view < params.views(); ++view) {
    dye[view].shape(framing.stage, params.resolution);
    dye[view].set_inks(inks_of(shapes.sources()));
    sparks[view].retune(params.sparks, seed, world);
  }
}

void State::step(Params& params, const Framing& framing, const Tick& now) {
  for (const Pointer& pointer : now.pointers) {
    if (pointer.right_click && params.has_obstacles()) toggle_obstacle(params.obstacles, pointer.position);
  }
  if (shapes.step(params.shapes, now.pointers)) {
    for (int view = 0; view < params.views(); ++view) dye[view].set_inks(inks_of(shapes.sources()));
  }
  graph_motion.follow(params.formula, framing.stage);
  for (int view = 0; view < params.views(); ++view) {
    const StageShift shift = shift_of(params, view);
    if (!shift.moves()) continue;
    dye[view].shift(shift);
    sparks[view].shift(shift, world, now.index);
  }
  advance(params, now.pointers, framing.groove, 1);
  if (now.index % kRoundingTicks != 0) return;
  for (DyeGrid& grid : dye) grid.round();
}

void State::pack() {
  tank.pack();
  for (DyeGrid& grid : dye) grid.pack();
}

void State::unpack() {
  tank.unpack();
  for (DyeGrid& grid : dye) grid.unpack();
}

void State::advance(const Params& params, const Pointers& pointers, const Groove& groove, int ticks) {
  const float seconds = static_cast<float>(ticks) * kTickSeconds;
  // Splashes need clear water to show in.
  const float kept = portable::exp(-(params.fade + 1.3f * std::min(groove.presence, 0.4f)) * seconds);
  const Marks marks = brushes.step(params, world.bounds.size(), pointers, groove, ticks);
  move_flows(params, marks, groove, ticks);
  for (int view = 0; view < params.views(); ++view) {
    const Flow& carrier = flow(params.flow_of(view));
    if (carrier.scales().has_gaps) {
      dye[view].advect_openly(carrier, seconds * carrier.scales().pace, kept);
    } else if (params.has_divergence()) {
      dye[view].transport(carrier, seconds, kept);
    } else {
      dye[view].advect(carrier, seconds, kept, params.conserves && params.keeps_dye_in(params.flow_of(view)));
    }
    if (params.source.kind == Source::kEven) dye[view].add_evenly(1 - kept);
    // The water that comes in between the nozzles is clear.
    if (params.source.kind == Source::kRake)
      dye[view].paint({.to = {0, world.bounds.size().y}, .radius = 12, .dye = {}});
    for (const Mark& mark : marks.items()) {
      if (mark.stroke.dye.density > 0) dye[view].paint(mark.stroke);
    }
    for (const ShapeSource& source : shapes.sources()) dye[view].soak(source, ticks);
    for (const Shape& obstacle : world.obstacles.items()) dye[view].erase(obstacle);
    sparks[view].step(carrier, world, seconds);
  }
  if (params.flow == FlowKind::kRotation) turned += RotationFlow::kRate * seconds_at(ticks);
  unfaded *= kept;
}

void State::move_flows(const Params& params, const Marks& marks, const Groove& groove, int ticks) {
  Records<Drag, Marks().slots.size()> drags;
  clock.advance(params.noise.noise.evolve, ticks);
  formula_seconds += seconds_at(ticks) * params.formula.rate;
  // Unlike the fluid, a noise keeps no trace of a drag, so fading pushes are added to it.
  for (int tick = 0; tick < ticks; ++tick) stirring.fade({}, 1);
  for (const auto& [stroke, push, pointer] : marks.items()) {
    if (push <= 0) continue;
    const Drag drag{stroke.from, stroke.to, 1.3f * stroke.radius, push};
    drags.add(drag);
    const glm::vec2 last_tick = drag.to - (drag.to - drag.from) / static_cast<float>(ticks);
    stirring.drag(pointer, {last_tick, 0}, {drag.to, 0},
                  {.radius = std::max(drag.radius, 20.0f), .strength = 1.5f * drag.strength}, 1);
  }
  update_flows(params, world.bounds.size(), groove);
  if (params.shows(FlowKind::kFluid)) tank.step(params.tank.moved_by(groove), world, drags.items(), ticks);
}

void State::update_flows(const Params& params, glm::vec2 stage, const Groove& groove) {
  world = {.bounds = {{0, 0, 0}, {stage, 0}},
           .obstacles = shapes.with(params.has_obstacles() ? params.obstacles : Discs()),
           .walled = true};
  const NoiseFlow::Moment moment{seed, clock, stirring.pushes()};
  curl.update(params.noise.moved_by(groove), world, moment);
  channels.update(params.noise.moved_by(groove), world, moment);
  rotation.update(world, moment.pushes);
  if (params.shows(FlowKind::kFormula)) typed.update(params.formula, world, formula_seconds, moment.pushes, false);
  if (params.shows(FlowKind::kRepaired)) repaired.update(params.formula, world, formula_seconds, moment.pushes, true);
}

const Flow& State::flow(FlowKind kind) const {
  switch (kind) {
    case FlowKind::kCurl: return curl;
    case FlowKind::kChannels: return channels;
    case FlowKind::kRotation: return rotation;
    case FlowKind::kFormula: return typed;
    case FlowKind::kRepaired: return repaired;
    default: return tank.flow();
  }
}

void Sparks::retune(const SparkParams& params, std::uint32_t seed, const World& world) {
  const std::uint32_t had = plan.slots;
  plan = {seed, static_cast<std::uint32_t>(params.count), life_ticks(0.5f * params.lifetime),
          life_ticks(1.5f * params.lifetime)};
  lives.resize(plan.slots);
  position.resize(plan.slots, 2);
  motion.resize(plan.slots, 2);
  for (std::uint32_t slot = had; slot < plan.slots; ++slot) be_born(slot, first_life(plan, slot), world);
}

void Sparks::be_born(std::uint32_t slot, Life life, const World& world) {
  const Random random = random_of(plan, slot, life.generation);
  lives[slot] = life;
  position.set(slot, world.bounds.size() * glm::vec3(random.unit(0), random.unit(1), 0));
  motion.set(slot, glm::vec3(0));
}

void Sparks::shift(const StageShift& shift, const World& world, std::int64_t tick) {
  for (std::uint32_t slot = 0; slot < plan.slots; ++slot) {
    const Random random(~plan.seed, slot, static_cast<std::uint32_t>(tick));
    position.set(slot, {shifted_place(shift, world.bounds.size(), position.get(slot), random).place, 0});
  }
}

void Sparks::step(const Flow& flow, const World& world, float seconds) {
  parallel_for(plan.slots, kParticleBlock, [&](std::size_t begin, std::size_t end) {
    // They are born before they move, so that a stroke never joins an old place to a new one.
    for (auto slot = static_cast<std::uint32_t>(begin); slot < end; ++slot) {
      const glm::vec3 place = position.get(slot);
      const bool lost =
          place != glm::clamp(place, world.bounds.min, world.bounds.max) || in_obstacle(world.obstacles, place);
      lives[slot].age += whole_ticks(seconds);
      if (lost || lives[slot].age >= lives[slot].length)
        be_born(slot, next_life(plan, slot, lives[slot].generation), world);
    }
    for_each_batch(begin, end, [&](std::size_t first, std::size_t count) {
      advect(Integrator::kMidpoint, flow, position.from(first), count, seconds * flow.scales().pace,
             motion.from(first));
      for (std::size_t slot = first; flow.scales().has_gaps && slot < first + count; ++slot) {
        const float stride = glm::length(motion.get(slot)) / static_cast<float>(whole_ticks(seconds));
        if (stride < kLongestStride / 2 && (stride > 0 || flow.has_value(position.get(slot)))) continue;
        be_born(static_cast<std::uint32_t>(slot),
                next_life(plan, static_cast<std::uint32_t>(slot), lives[slot].generation), world);
      }
    });
  });
}

}  // namespace whorl::dye
