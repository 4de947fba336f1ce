// Smoke: puffs whirled by unseen vortices, or by one of four other kinds of turbulence.
#include <algorithm>
#include <cmath>
#include <memory>

#include "materials/source_strokes.h"
#include "modes/smoke/air_velocity.h"
#include "modes/smoke/painter.h"

namespace whorl::smoke {
namespace {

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
    return {.is_3d = params_.is_3d(), .vortices = true, .dye = params_.dye.on};
  }
  [[nodiscard]] Guide guide() const override { return {hint_for(params_), smoke::explain(params_)}; }

  void measure(Readouts& readouts) override {
    const auto velocity = [this](std::span<const glm::vec3> points, std::span<glm::vec3> velocities) {
      sample_velocity(0, points, velocities);
    };
    const auto contains = [this](glm::vec3 point) { return in_flow(point); };
    // A plume is not meant to be evenly spread, so it has no clumping.
    add_flow_readouts(readouts, measure_divergence(velocity, {bounds(), contains}, stage_frame().length(0.5f)),
                      std::nullopt);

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
    std::size_t count = state_.puffs.count() + state_.born.all().size();
    for (const PointerSmoke& trail : state_.pointer_smoke) count += trail.puffs().size();
    return count;
  }

  void read_particles(std::size_t first, std::span<ParticleRecord> records) override {
    const StageFrame frame = stage_frame();
    const Puffs& puffs = state_.puffs;
    for (std::size_t i = first; i < first + records.size(); ++i) {
      if (i >= puffs.count()) {
        const std::size_t slot = i - puffs.count(), born = state_.born.all().size();
        records[i - first] = slot < born ? record_of(state_.born, slot) : pointer_puff(slot - born);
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
