#include "modes/smoke/state.h"

#include <algorithm>
#include <cmath>

#include "core/parallel.h"

namespace whorl::smoke {

void State::reset(Params& params, const Framing& framing, const Start& start) {
  enum System : std::uint32_t { kPuffSystem, kVortexSystem, kBlastSystem, kTurbulenceSystem, kPointerSystem };
  stage = framing.stage;
  puffs.reset(combine(start.seed, kPuffSystem), start.loop_ticks);
  vortices.reset(combine(start.seed, kVortexSystem), start.loop_ticks, params.is_3d());
  for (int i = 0; i <= kMostPointers; ++i) pointer_smoke[i].reset(combine(start.seed, kPointerSystem + i));
  pointer_smoke[0].allocate();
  flares.seed = combine(start.seed, kPointerSystem + kMostPointers + 1);
  blasts.seed = combine(start.seed, kBlastSystem);
  turbulence_seed = combine(start.seed, kTurbulenceSystem);
  nozzles.aim(params.emitters, stage, params.is_3d());
  shapes.follow(params.flat_shapes());
  retune(params, framing);
  warm_up = params.warm_up.given(affordable_warm_up(params));
  const std::int64_t ticks = warm_up.ticks;
  bodies.move(params, shapes, {.index = -ticks}, stage);
  for (std::int64_t index = 1 - ticks; index <= 0; ++index) step(params, framing, {.index = index});
}

void State::retune(const Params& params, const Framing& /*framing*/) {
  // A copy, so that the next step still sees how far an emitter has been moved.
  Nozzles aimed = nozzles;
  aimed.aim(params.emitters, stage, params.is_3d());
  puffs.retune(params, aimed, air(params));
  retune_vortices(params, aimed);
  if (turbulence.index() != static_cast<std::size_t>(params.turbulence)) {
    switch (params.turbulence) {
      case TurbulenceKind::kNone: turbulence.emplace<0>(); break;
      case TurbulenceKind::kVortices: turbulence.emplace<1>(); break;
      case TurbulenceKind::kEmbedded: turbulence.emplace<EmbeddedVortices>(); break;
      case TurbulenceKind::kGrid: turbulence.emplace<SpinGrid>(); break;
      case TurbulenceKind::kNoise: turbulence.emplace<NoiseForce>(); break;
      case TurbulenceKind::kFluid: turbulence.emplace<JetFluid>(); break;
    }
  }
  std::visit([&](auto& kind) { kind.retune(*this, params); }, turbulence);
  retune_streaks(*this, params);
  retune_sources(params);
}

void State::retune_sources(const Params& params) {
  const auto sources = params.is_3d() ? std::span<const ShapeSource>() : shapes.sources();
  source_puffs.retune({turbulence_seed, params.puffs.count, params.puffs.lifetime, 3}, sources);
  dye.retune(*this, params);
}

void State::carry_source_puffs(const Params& params, const Air& moving_air) {
  source_puffs.step(shapes.sources(), {}, [&](Vectors position, Vectors velocity, std::size_t count) {
    Scalars spin{};
    const MoverBlock block{position, velocity, spin.data(), count};
    blow(moving_air, block);
    stir(params, block);
    travel(moving_air, 0, 0, block);
  });
}

void State::step(Params& params, const Framing& framing, const Tick& now) {
  tick = now.index;
  // A source's time starts after the warm-up.
  if (tick > 0 && shapes.step(params.flat_shapes(), now.pointers)) retune_sources(params);
  step_blasts(*this, params);
  for (int i = 0; i < kMostPointers; ++i) {
    if (pointer_tools[i].step(*this, params, framing, now.pointers[i])) retune_vortices(params, nozzles);
  }
  nozzles.aim(params.emitters, stage, params.is_3d(), 1 + 0.7f * framing.groove.level);
  flares.step(*this, params, framing.groove);
  bodies.move(params, shapes, now, stage);
  bodies.shed(params, vortices);

  const Air moving_air = air(params);
  vortices.step(moving_air, nozzles);
  std::visit([&](auto& kind) { kind.step(*this, params); }, turbulence);
  step_streaks(*this, params, now.pointers);
  dye.step(*this, params);
  parallel_for(puffs.count(), kParticleBlock, [&](std::size_t begin, std::size_t end) {
    const MoverBlock block = puffs.block(begin, end, params.is_3d());
    blow(moving_air, block);
    if (auto* embedded = std::get_if<EmbeddedVortices>(&turbulence)) embedded->stir_own(*this, params, block, begin);
    stir(params, block);
    puffs.advance(params, begin, end, moving_air, nozzles);
  });
  if (!source_puffs.all().empty()) carry_source_puffs(params, moving_air);
  for (int i = 0; i < kMostPointers; ++i) pointer_smoke[i].step(*this, params, moving_air, pointer_tools[i].path);
  pointer_smoke.back().step(*this, params, moving_air, flares.path);
}

void State::stir(const Params& params, const MoverBlock& movers) const {
  std::visit([&](const auto& kind) { kind.stir(params, movers); }, turbulence);
  vortices.blend(movers);
}

// A tick takes a puff's velocity v to a v + b, so it settles at b / (1 − a). Two probes give a and b.
void State::settle(const Params& params, const Air& moving_air, ConstVectors points, std::size_t count,
                   Vectors out) const {
  MoverBatch still, moving;
  moving.velocity.x.fill(1);
  for (MoverBatch* probes : {&still, &moving}) {
    for (int axis = 0; axis < params.dimensions(); ++axis) std::copy_n(points[axis], count, probes->position[axis]);
    blow(moving_air, probes->block(count, params.is_3d()));
    stir(params, probes->block(count, params.is_3d()));
  }
  for (std::size_t i = 0; i < count; ++i)
    out.set(i, still.velocity.get(i) / std::max(1 - (moving.velocity.x[i] - still.velocity.x[i]), kLeastLoss));
}

void State::settled_velocity(const Params& params, const Air& moving_air, ConstVectors points, std::size_t count,
                             Vectors out) const {
  constexpr float kFastestDye = 30;  // In units a tick.
  settle(params, moving_air, points, count, out);
  for (std::size_t i = 0; i < count; ++i) out.set(i, clamp_speed(out.get(i), kFastestDye) * float{kTicksPerSecond});
}

Air State::air(const Params& params) const {
  return {.damping = params.puffs.damping,
          .wind = {params.air.wind, 0},
          .gravity = params.air.gravity,
          .bodies = bodies.all(),
          .shocks = blasts.shocks.items(),
          .floor = params.air.floor_y(stage)};
}

double State::cells_stepped() const {
  return std::visit([](const auto& kind) { return kind.cells_stepped(); }, turbulence);
}

void State::retune_vortices(const Params& params, const Nozzles& aimed) {
  CarriedParams carried = params.carried;
  if (params.turbulence != TurbulenceKind::kVortices) carried.count = 0;
  vortices.retune(carried, params.turbulent() ? params.eddies : Eddies{}, params.rules, aimed);
}

// The ticks that can be simulated in some tenths of a second. They set the length of an automatic warm-up, so stored
// takes replay through these weights: keep them, however the real costs change.
std::int64_t State::affordable_warm_up(const Params& params) const {
  constexpr double kBudget = 1.4e9;
  const auto listed = static_cast<double>(vortices.all().size());
  double per_puff = 30 + listed;
  if (params.turbulence == TurbulenceKind::kEmbedded) per_puff += params.embedded.layers;
  if (params.turbulence == TurbulenceKind::kGrid) per_puff += 6;
  if (params.turbulence == TurbulenceKind::kNoise) per_puff += 6 * params.dimensions() * params.noise.octaves;
  if (params.turbulence == TurbulenceKind::kFluid) per_puff += params.fluid_detail > 0 ? 18 : 6;
  const double per_vortex = params.rules.mutual > 0 ? 4 * (listed + 30) : 100;
  const double weight = per_puff * params.puffs.count + per_vortex * (listed + 30) + 100 * cells_stepped();
  return std::llround(kBudget / weight);
}

}  // namespace whorl::smoke
