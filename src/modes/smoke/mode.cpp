// Smoke: puffs whirled by unseen vortices, or by one of four other kinds of turbulence.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "flows/local_velocity.h"
#include "materials/source_particles.h"
#include "modes/smoke/painter.h"

namespace whorl::smoke {
namespace {

/// In stage units: puffs that are nearer to each other than this count as moving in the same air.
constexpr float kPuffSmoothing = 8;
/// A shock's push falls evenly to nothing, so it is like one at full strength for half as long.
constexpr float kMeanShockTicks = 7;

void settle_at(const State& state, const Params& params, const Air& air, std::span<const glm::vec3> points,
               std::span<glm::vec3> velocities) {
  const auto settled = [&](ConstVectors at, std::size_t count, Vectors out) {
    state.settle(params, air, at, count, out);
  };
  sample_in_batches(settled, points, velocities);
}

/// Each puff's velocity minus the settled velocity at its place. Under vortices, the grid and the fluid, puffs follow
/// the flow closely, so only those that a blast has thrown are sampled.
std::vector<VelocitySample> inertial_motions(const State& state, const Params& params, const Air& air) {
  using enum TurbulenceKind;
  const bool held = params.turbulence == kVortices || params.turbulence == kGrid || params.turbulence == kFluid;
  const Puffs& puffs = state.puffs;
  std::vector<glm::vec3> places;
  std::vector<VelocitySample> samples;
  for (std::size_t slot = 0; slot < puffs.count() && samples.size() < kMostVelocitySamples; ++slot) {
    if (puffs.source(slot) == Puffs::kWaiting || (held && puffs.source(slot) != Puffs::kFromBlast)) continue;
    places.push_back(puffs.movers().position(slot));
    samples.push_back({places.back(), puffs.movers().velocity(slot)});
  }
  std::vector<glm::vec3> settled(places.size());
  settle_at(state, params, air, places, settled);
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i].velocity -= settled[i];
  return samples;
}

// The velocity of the air at points of the stage, in units a tick: the velocity that puffs there take up.
//
// A steady force f takes a puff to the speed f / λ, where λ is the share of its speed that it loses in a tick. A force
// that lasts τ ticks takes it only to about f / (λ + 1/τ), and one that keeps changing at random, to an RMS of
// f / √(λ (λ + 1/τ)). So shocks and noise are weakened by those ratios before the puff is left to settle.
void air_velocity(const State& state, const Params& params, std::span<const glm::vec3> points,
                  std::span<glm::vec3> velocities) {
  Air air = state.air(params);
  // Dye and streaklines have no inertia, and move at the settled velocity exactly.
  if (params.has_dye() || (params.streaks.on && !params.is_3d()))
    return settle_at(state, params, air, points, velocities);

  const float loss = std::max(1 - air.damping, State::kLeastLoss);
  auto shocks = state.blasts.shocks;
  for (Shock& shock : shocks.items()) shock.push *= loss / (loss + 1 / kMeanShockTicks);
  air.shocks = shocks.items();

  // The noise changes as a puff crosses half a cell of it.
  const float changes = 2 * (std::max(glm::length(air.wind), 1.0f) * params.noise.frequency / kStageNoiseLength +
                             std::abs(params.noise.evolve) * kTickSeconds);
  Params felt = params;
  felt.noise_force *= std::sqrt(loss / (loss + changes));

  settle_at(state, felt, air, points, velocities);
  add_local_velocity(inertial_motions(state, felt, air), kPuffSmoothing, points, velocities);
}

std::string weight_formula(const Params& params) {
  constexpr std::array kFalloffs = {"1 / (1 + q)", "1 / (1 + q²)", "2^(−q)", "max(0, 1 − 0.29 q)²"};
  return fmt::format("w = {:g} · 4 l (1 − l) · {}", params.rules.grip,
                     kFalloffs[static_cast<std::size_t>(params.rules.blend.weighting)]);
}

Explanation explain_turbulence(const Params& params) {
  const std::string blend = "v += w · (ω × r + V − v)";
  const std::string hold = fmt::format("v += {:g} · (flow − v)", params.hold);
  switch (params.turbulence) {
    case TurbulenceKind::kNone:
      return {.idea = "Puffs slow down, grow and fade. Nothing whirls them but the pointer.",
              .to_try = "Set the turbulence to vortices, and see how little it takes."};
    case TurbulenceKind::kVortices:
      return {.idea =
                  "Unseen vortices drift with the smoke. Each is a turning wheel, and a puff's velocity is blended "
                  "toward the wheel's: most at its centre, and at the middle of its life.",
              .formulas = {blend, weight_formula(params),
                           fmt::format("q = r² / {:g},  ω = ±{:g},  l = life left", params.carried.scale,
                                       params.carried.speed)},
              .to_try = "Switch on the vortex overlay, and take the number of vortices down to 3."};
    case TurbulenceKind::kEmbedded:
      return {.idea =
                  "Each puff carries its own vortices, large to small. Puffs that are born together carry nearly "
                  "the same ones, and so roll together.",
              .formulas = {fmt::format("for {} layers: {}", params.embedded.layers, blend), weight_formula(params)},
              .to_try = "Go from one sheet to four, and the plume gains depth."};
    case TurbulenceKind::kGrid:
      return {.idea =
                  "Each cell of a grid holds a velocity and a spin, which drift, spread and fade. No pressure is "
                  "solved for, so it is cheap, and the flow may squeeze.",
              .formulas = {"flow = u + R² · curl ω", hold,
                           fmt::format("cell = {:g} · mix(cell, neighbours, {:g})", params.grid.damping,
                                       params.grid.spread)},
              .to_try = "Compare its divergence with the fluid's."};
    case TurbulenceKind::kNoise:
      return {.idea =
                  "A noise that changes with time gives each component of a force. The smoke bubbles, with no "
                  "clear vortices.",
              .formulas = {fmt::format("v += {:g} · (n₁, n₂{})(position, t)", params.noise_force,
                                       params.is_3d() ? ", n₃" : "")},
              .to_try = "Raise the noise's frequency until the plume frays."};
    case TurbulenceKind::kFluid: break;
  }
  return {.idea =
              "The emitters blow into a real incompressible fluid, which carries the smoke. Curl noise stands in "
              "for the eddies that are too fine for its grid.",
          .formulas = {"∂u/∂t + (u · grad) u = −grad p,  div u = 0",
                       fmt::format("flow = u + {:g} · |u − wind| · curl noise", params.fluid_detail), hold},
          .to_try = "Right-click to put an obstacle in the plume."};
}

Explanation card_for(const Params& params) {
  Explanation card = explain_turbulence(params);
  card.formulas.push_back(
      fmt::format("v = wind + {:g} · (v − wind),  size ×= {:g}", params.puffs.damping, params.puffs.growth));
  if (params.streaks.on && !params.is_3d()) {
    card.idea += " Each line joins all the dye that one nozzle has let out.";
    card.formulas.back() = kStreakFormula;
  }
  if (params.has_dye()) {
    card.idea += " Dye rides the flow on a fine grid of its own, and a drag paints more.";
    card.formulas.back() = "∂ρ/∂t + (flow · grad) ρ = −fade · ρ";
  }
  if (params.trails_puffs()) card.idea += " A drag lays smoke with vortices on its flanks, which roll it up.";
  card.source = "Alexey Volynskov, “Adding Turbulence to a Particle System”";
  return card;
}

std::string_view hint_for(const Params& params) {
  const bool smokes = params.trails_puffs();
  if (params.is_3d()) {
    return smokes ? "Drag to trail smoke. Click for a blast. Right-drag to orbit."
                  : "Drag to shed vortices. Click for a blast. Right-drag to orbit.";
  }
  if (params.shapes.any(ShapeRole::kSource)) return "Drag through the shape to tear it into smoke. Click for a blast.";
  if (params.shedding.body > 0) {
    return smokes ? "Move the pointer to lead the body, and drag to trail smoke. Click for a blast."
                  : "Move the pointer to lead the body. Click for a blast.";
  }
  if (params.dye.on && params.drag.smoke > 0)
    return "Drag to paint and stir the dye. Click for a blast. Right-click for a stone.";
  if (params.streaks.on) return "Drag to comb in more dye and whirl it. Click for a blast. Right-click for a stone.";
  return smokes ? "Drag to trail smoke, or to move the source. Click for a blast. Right-click for a stone."
                : "Drag to shed vortices, or to move the source. Click for a blast. Right-click for a stone.";
}

class Smoke final : public ModeOf<Params, State, Painter> {
 public:
  Smoke() {
    staging.look = {.palette = PaletteName::kAsh,
                    .background = palette(PaletteName::kAsh).background,
                    .exposure = 2.7f,
                    .bloom = 0.25f};
    staging.orbit = {.pitch = 10, .distance = 3.5f, .spin = 8};
  }

  [[nodiscard]] Traits traits() const override {
    return {.is_3d = params_.is_3d(),
            .vortices = true,
            .dye = params_.dye.on,
            .hovers = !params_.is_3d() && params_.shedding.body > 0};
  }
  [[nodiscard]] Guide guide() const override { return {hint_for(params_), card_for(params_)}; }

  void measure(Readouts& readouts) override {
    const auto contains = [this](glm::vec3 point) { return in_flow(point); };
    // A plume is not meant to be evenly spread, so it has no clumping.
    add_flow_readouts(readouts, divergence_in({bounds(), contains}, stage_frame().length(0.5f)), std::nullopt);

    const auto count = [&](std::string_view key, std::string_view label, std::string_view meaning, double value) {
      readouts.add({key, label, "/tick", meaning, value > 0 ? std::optional(value) : std::nullopt});
    };
    using enum TurbulenceKind;
    const std::size_t vortices = state_.vortices.all().size();
    const TurbulenceKind kind = params_.turbulence;
    const double puffs = params_.puffs.count;
    const int detail = kind == kFluid && params_.fluid_detail > 0 ? JetFluid::kDetail.octaves : 0;
    const int lookups =
        kind == kNoise ? params_.dimensions() * params_.noise.octaves : (kind == kGrid || kind == kFluid) + detail;
    readouts.add(
        {"vortices", "Vortices now", "", "Vortices that act on every puff. Embedded ones are not counted.", vortices});
    count("vortex_blends", "Puff–vortex pairs", "A measure of cost: the puffs, times the vortices that act on each.",
          puffs * static_cast<double>(vortices + (kind == kEmbedded ? params_.embedded.layers : 0)));
    count("field_lookups", "Field samples", "A measure of cost: reads of a grid, or of one octave of noise.",
          puffs * lookups);
    count("grid_cells", "Grid cells updated", "A measure of cost. A fluid's cell takes several times a spin grid's.",
          state_.cells_stepped());
    if (const auto* jets = std::get_if<JetFluid>(&state_.turbulence)) jets->flow().measure(readouts, 0);
    readouts.open_on({vortices > 0 ? "vortices" : "vortex_blends", "grid_cells", "field_lookups"});
    params_.flat_shapes().add_notes(readouts);
    state_.warm_up.add_note("smoke", readouts);
  }

  [[nodiscard]] Geometry geometry() const override {
    if (!params_.is_3d()) return {};
    const glm::vec3 half(staging.stage.x / staging.stage.y, 1, 1);
    return {.bounds = Box{-half, half}};
  }

  [[nodiscard]] bool in_flow(glm::vec3 point) const override {
    const glm::vec3 place = stage_frame().stage_point(point);
    const auto covers = [&](const Body& body) { return body.shape().distance(place) < 0; };
    return place.y <= params_.air.floor_y(staging.stage).value_or(place.y) &&
           std::ranges::none_of(state_.bodies.all(), covers);
  }

  void sample_velocity(int /*view*/, std::span<const glm::vec3> points, std::span<glm::vec3> velocities) override {
    const StageFrame frame = stage_frame();
    const glm::vec3 reach(kFarthestPointer, kFarthestPointer, params_.is_3d() ? kFarthestPointer : 0);
    std::vector<glm::vec3> on_stage(points.size());
    std::ranges::transform(points, on_stage.begin(),
                           [&](glm::vec3 point) { return glm::clamp(frame.stage_point(point), -reach, reach); });
    air_velocity(state_, params_, on_stage, velocities);
    for (glm::vec3& velocity : velocities.first(points.size())) velocity = per_second(velocity);
  }

  [[nodiscard]] std::size_t particle_count() const override {
    std::size_t count = state_.puffs.count() + state_.source_puffs.all().size();
    for (const PointerSmoke& trail : state_.pointer_smoke) count += trail.puffs().size();
    return count;
  }

  void read_particles(std::size_t first, std::span<ParticleRecord> records) override {
    const StageFrame frame = stage_frame();
    const Puffs& puffs = state_.puffs;
    for (std::size_t i = first; i < first + records.size(); ++i) {
      if (i >= puffs.count()) {
        const std::size_t slot = i - puffs.count(), from_sources = state_.source_puffs.all().size();
        records[i - first] =
            slot < from_sources ? record_of(state_.source_puffs, slot) : pointer_puff(slot - from_sources);
        continue;
      }
      records[i - first] = {.position = frame.point(puffs.movers().position(i)),
                            .velocity = per_second(puffs.movers().velocity(i)),
                            .age = static_cast<float>(seconds_at(puffs.life(i).age)),
                            .lifetime = static_cast<float>(seconds_at(puffs.life(i).length)),
                            .size = frame.length(puffs.radius(params_, i)),
                            .alpha = puffs.alpha(i),
                            .angle = puffs.angle(i)};
    }
  }

  void read_contents(Contents& contents) const override {
    contents.streaklines = state_.streaks.lines().points();
    const DyeGrid& dye = state_.dye.grid();
    for (int channel = 0; channel < dye.channels(); ++channel) {
      for (int y = 0; y < dye.cells().y; ++y) contents.fields.push_back(dye.row(channel, y));
    }
    const StageFrame frame = stage_frame();
    for (std::size_t i = 0; i < state_.vortices.all().size(); ++i) {
      const Vortex& vortex = state_.vortices.all()[i];
      const VortexSample& sample = state_.vortices.samples()[i];
      contents.vortices.push_back(
          {.position = frame.point(sample.position),
           .velocity = per_second(sample.velocity),
           .speed = (params_.is_3d() ? glm::length(sample.spin) : sample.spin.z) * kTicksPerSecond,
           .scale = frame.length(frame.length(sample.scale)),
           .age = static_cast<float>(seconds_at(vortex.life.age)),
           .lifetime = static_cast<float>(seconds_at(vortex.life.length)),
           .id = vortex.id});
    }
  }

  /// A puff's path depends only on the vortices of its own life, and a vortex's on nothing but its birth.
  [[nodiscard]] std::optional<std::int64_t> loop_warm_up(std::int64_t /*loop_ticks*/) const override {
    const bool plain = params_.turbulence == TurbulenceKind::kVortices || !params_.turbulent();
    const bool sheds = params_.turbulent() && params_.shedding.strength > 0 &&
                       (params_.obstacles.count > 0 || params_.shapes.any(ShapeRole::kObstacle));
    const bool driven = params_.blast.missile != Missile::kNone || params_.shedding.body > 0 ||
                        (params_.is_3d() && staging.orbit.spin != 0);
    if (!plain || sheds || driven || params_.rules.mutual > 0 || params_.streaks.on || params_.has_dye() ||
        params_.flat_shapes().any(ShapeRole::kSource))
      return std::nullopt;
    // A loop stretches a life by up to half, to fit it in.
    const float longest = params_.puffs.lifetime * (1 + params_.puffs.lifetime_spread) + params_.carried.lifetime;
    return std::llround(1.5f * longest * kTicksPerSecond) + 4;
  }

 private:
  [[nodiscard]] StageFrame stage_frame() const { return {staging.stage, params_.is_3d()}; }
  [[nodiscard]] ParticleRecord pointer_puff(std::size_t i) const {
    const PointerSmoke* trail = state_.pointer_smoke.data();
    for (; i >= trail->puffs().size(); ++trail) i -= trail->puffs().size();
    const PointerSmoke::Puff& puff = trail->puffs()[i];
    return {.position = stage_frame().point(trail->position(i)),
            .velocity = per_second(puff.motion),
            .age = static_cast<float>(seconds_at(puff.life.age)),
            .lifetime = static_cast<float>(seconds_at(puff.life.length)),
            .size = stage_frame().length(puff.radius()),
            .alpha = puff.left()};
  }
  [[nodiscard]] glm::vec3 per_second(glm::vec3 velocity) const {
    return stage_frame().vector(velocity) * float{kTicksPerSecond};
  }
};

}  // namespace

std::unique_ptr<Mode> make_mode() { return std::make_unique<Smoke>(); }

}  // namespace whorl::smoke
