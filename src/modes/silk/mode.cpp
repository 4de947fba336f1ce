// Silk: strands that drift through curl noise, two channels of noise, a fluid, a field from a file, or a formula.
#include <fmt/format.h>

#include <memory>

#include "materials/source_particles.h"
#include "modes/graph_actions.h"
#include "modes/silk/painter.h"

namespace whorl::silk {
namespace {

std::string octave_sum(std::string_view name, const NoiseParams& noise) {
  return fmt::format("{} = Σ {:.3g}ⁿ · noise({:.3g}ⁿ · x / {:.3g}, t),  n = 0 … {}", name, noise.persistence,
                     noise.lacunarity, kStageNoiseLength / noise.frequency, noise.octaves - 1);
}

std::string rms_speed(const Params& params) { return fmt::format("RMS speed {:.4g} units/s", params.flow.speed); }

Explanation explain_curl(const Params& params) {
  return {.idea =
              "Strands run along the contours of a noise, never up or down it. What flows into any patch flows out "
              "again, so nothing gathers: that is what makes it look like a fluid.",
          .formulas = {octave_sum(params.is_3d() ? "each part of A" : "ψ", params.flow.noise),
                       params.is_3d() ? "v = curl A" : "v = (∂ψ/∂y, −∂ψ/∂x)",
                       params.is_3d() ? "div curl A = 0" : "div v = ∂²ψ/∂x∂y − ∂²ψ/∂y∂x = 0", rms_speed(params)},
          .to_try = "Press C for noise channels, and watch the strands drain into threads as the clumping climbs.",
          .source = "Bridson, Hourihan and Nordenstam, Curl-Noise for Procedural Fluid Flow, 2007"};
}

Explanation explain_channels(const Params& params) {
  return {.idea =
              "Each part of the velocity is a noise of its own. Nothing makes what flows into a patch flow out "
              "again, so strands drain into sinks and leave bald patches, like blown sand.",
          .formulas = {octave_sum("each channel", params.flow.noise), params.is_3d() ? "v = (a, b, c)" : "v = (a, b)",
                       params.is_3d() ? "div v = ∂a/∂x + ∂b/∂y + ∂c/∂z ≠ 0" : "div v = ∂a/∂x + ∂b/∂y ≠ 0",
                       rms_speed(params)},
          .to_try = "Set the lifetime to 0: with no new strands to hide it, everything ends in a few points.",
          .source = "Perlin, An Image Synthesizer, 1985"};
}

std::string_view idea_of(FluidSetup setup) {
  switch (setup) {
    case FluidSetup::kTaylorGreen: return "These four vortices solve the equations exactly, and fade as exp(−2νk²t).";
    case FluidSetup::kCavity: return "The top wall slides to the right, and the flow settles on a published profile.";
    case FluidSetup::kTunnel: return "A disc in a stream sheds vortices from each side in turn, at a known rate.";
    case FluidSetup::kVortexPair: return "These two vortices should circle each other, and then part.";
    case FluidSetup::kLeapfrog: return "Each pair of vortices passes through the other in turn.";
    default: return "Unseen paddles keep it moving.";
  }
}

Explanation explain_fluid(const TankParams& params) {
  return {
      .idea = fmt::format("The strands ride a real fluid. Each tick its velocity carries itself along and spreads by "
                          "viscosity, and then a pressure is found that takes out all its divergence. {}",
                          idea_of(params.setup)),
      .formulas = {fmt::format("∂u/∂t = −(u · grad) u − grad p + ν Δu + f,  ν = {:g}", params.solver.viscosity),
                   fmt::format("div u = 0 on a grid {} cells high", params.solver.resolution)},
      .to_try = "Drag once and let go: the pair of eddies travels on by itself, which no noise does.",
      .source = "Stam, Stable Fluids, 1999; Zehnder and others, An Advection-Reflection Solver, 2018"};
}

Explanation explain_file(const Params& params) {
  return {.idea =
              "The strands follow a vector field file, blended between its samples as a game engine blends them. "
              "Where the field has divergence they gather, here and in the engine.",
          .formulas = {params.field == FieldKind::kRepaired ? "v = file − grad p,  Δp = div file" : "v = file",
                       "played at an " + rms_speed(params)},
          .to_try = "Split the view with the repaired field on the right, and turn on the divergence heat map.",
          .source = "The Helmholtz decomposition, as in Chorin's projection method, 1968"};
}

Explanation explain_formula(const Params& params) {
  return {.idea =
              "The strands follow the field that you type. Its divergence is the rate at which a small patch grows, "
              "and its curl is twice the rate at which that patch spins.",
          .formulas = params.formula.lines(params.is_3d()),
          .to_try = "Press P, and click to pin the probe. Then press Repair, to see the field without its divergence.",
          .source =
              "Maxwell, A Treatise on Electricity and Magnetism, 1873; Helmholtz, On Integrals of the Hydrodynamical "
              "Equations, 1858"};
}

Explanation explain_field(const Params& params) {
  if (params.field == FieldKind::kFormula || (params.field == FieldKind::kRepaired && params.repairs_formula()))
    return explain_formula(params);
  switch (params.field) {
    case FieldKind::kCurl: return explain_curl(params);
    case FieldKind::kChannels: return explain_channels(params);
    case FieldKind::kFluid: return explain_fluid(params.fluid);
    default: return explain_file(params);
  }
}

Explanation card_for(const Params& params) {
  Explanation card = explain_field(params);
  if (params.brushes()) card.idea += " A drag adds bright strands of its own, which no figure counts.";
  if (params.shows_streaks()) card.formulas.emplace_back(kStreakFormula);
  return card;
}

std::string_view hint_for(const Params& params) {
  if (params.has_sources()) return "Drag through the shape to tear it into strands.";
  if (params.shows_formula() && !params.is_3d()) return "Drag to stir. Right-drag to pan, and scroll to zoom.";
  if (params.brushes()) {
    if (params.is_3d()) return "Drag to draw out bright strands. Right-drag to orbit, and scroll to zoom.";
    return params.has_obstacles() ? "Drag to draw out bright strands. Right-click to place or remove a stone."
                                  : "Drag to draw out bright strands.";
  }
  if (params.is_3d()) return "Drag to stir. Right-drag to orbit, and scroll to zoom.";
  if (params.shows_streaks() && params.has_obstacles())
    return "Drag to stir in more dye. Right-click to place or remove a stone.";
  return params.has_obstacles() ? "Drag to stir. Right-click to place or remove a stone." : "Drag to stir.";
}

std::vector<Action> actions_for(const Params& params) {
  using namespace std::string_literals;
  const bool curl = params.field == FieldKind::kCurl,
             repairable = params.field == FieldKind::kFile || params.field == FieldKind::kFormula;
  const std::string other = curl ? "channels" : "curl";
  Action switch_noise{.help = "Switches how the noise becomes a velocity. Watch the strands, and the divergence.",
                      .key = 'c',
                      .key_help = "Silk: curl noise or two channels",
                      .settings = {{"silk.field", other}}};
  if (!params.split && params.shows_noise()) switch_noise.label = curl ? "Try two channels" : "Try curl noise";

  const bool shown = params.split && (!repairable || params.compare == FieldKind::kRepaired);
  Action split{.label = repairable ? "Repair" : "Split view",
               .help = repairable ? "Removes the divergent part, and shows before and after."
                                  : "Two fields side by side, each under its own figures.",
               .active = shown};
  if (!shown && (repairable || params.compare == params.field)) {
    split.settings.push_back({"silk.compare", repairable ? "repaired"s : other});
  }
  split.settings.push_back({"silk.split", !shown});
  std::vector<Action> actions{switch_noise, split};
  if (params.shows_formula() && !params.is_3d()) add_view_reset(params.formula, actions);
  return actions;
}

class Silk final : public ModeOf<Params, State, Painter> {
 public:
  Silk() {
    staging.look = {
        .palette = PaletteName::kOrchid, .background = palette(PaletteName::kOrchid).background, .trail_seconds = 3.5f};
    staging.orbit = {.yaw = 25, .pitch = 20, .distance = 4.2f, .spin = 6};
  }

  [[nodiscard]] Traits traits() const override {
    return {.is_3d = params_.is_3d(),
            .flat_trails = !params_.is_3d() && (!params_.shows_streaks() || params_.has_sources()),
            .views = params_.views(),
            .formula = params_.shows_formula()};
  }

  [[nodiscard]] Guide guide() const override { return {hint_for(params_), card_for(params_), actions_for(params_)}; }

  [[nodiscard]] Geometry geometry() const override {
    Geometry geometry{.bounds = state_.world.bounds, .camera = state_.camera(staging)};
    if (params_.shows_formula()) {
      const Box flat{{0, 0, 0}, {staging.stage, 0}}, cube{glm::vec3(-1), glm::vec3(1)};
      geometry.graph = params_.formula.graph(!params_.is_3d()       ? flat
                                             : params_.shows_file() ? state_.file.box_3d()
                                                                    : cube);
    }
    for (int view = 0; view < params_.views(); ++view) geometry.pace[view] = flow(view).scales().pace;
    return geometry;
  }

  void measure(Readouts& readouts) override {
    // Measure each noise once: the comparison needs both, and the views usually show the same two.
    std::optional<Divergence> curl, channels;
    if (params_.shows_noise()) {
      curl = divergence_of(FieldKind::kCurl);
      channels = divergence_of(FieldKind::kChannels);
    }
    for (int view = 0; view < params_.views(); ++view) {
      const FieldKind kind = params_.field_of(view);
      const auto known = kind == FieldKind::kCurl ? curl : kind == FieldKind::kChannels ? channels : std::nullopt;
      add_flow_readouts(readouts, known ? *known : divergence_of(kind), clumping_of(view), view);
      if (kind == FieldKind::kFluid) state_.tank.measure(readouts, view);
      flow(view).measure(readouts, view);
    }
    add_comparison(readouts, curl, channels);
    for (int view = 0; view < params_.views(); ++view) {
      // The headline is an experiment's own figure, or else the ratio for curl noise alone, or else the clumping.
      const bool weighs_figure = state_.world.obstacles.count > 0 && state_.world.obstacles.slots[0].figure;
      const bool curl_alone = params_.field == FieldKind::kCurl && !params_.split;
      readouts.open_on(
          {"decay_rate", "centre_velocity", "energy_kept", weighs_figure ? "lift_coefficient" : "strouhal_number",
           "divergence_samples", "divergence_mean", curl_alone ? "divergence_ratio" : "clumping"},
          view);
    }
    params_.flat_shapes().add_notes(readouts);
    if (params_.shows_file() && params_.file.empty()) {
      readouts.notes.emplace_back("No field file is chosen. Set field.file, or drop a .fga or .vf on the window.");
    }
  }

  [[nodiscard]] bool in_flow(glm::vec3 point) const override {
    // A formula goes on past the stage.
    if (flow(0).scales().has_gaps) return flow(0).has_value(point);
    const Box& reach = flow(0).scales().reach;
    return point == glm::clamp(point, reach.min, reach.max) && !in_obstacle(state_.world.obstacles, point);
  }

  void sample_velocity(int view, std::span<const glm::vec3> points, std::span<glm::vec3> velocities) override {
    flow(view).sample(points, velocities);
  }

  void read_contents(Contents& contents) const override { contents.streaklines = state_.streaks.lines().points(); }
  [[nodiscard]] std::size_t particle_count() const override {
    return state_.strands[0].columns().count + state_.born[0].all().size();
  }

  void read_particles(std::size_t first, std::span<ParticleRecord> records) override {
    if (state_.born[0].all().empty()) {
      state_.strands[0].read(first, records, flow(0));
    } else {
      for (ParticleRecord& record : records) record = record_of(state_.born[0], first++);
    }
    for (ParticleRecord& record : records) record.size = params_.picture.width * state_.world.unit;
  }

  [[nodiscard]] std::optional<std::int64_t> loop_warm_up(std::int64_t /*loop_ticks*/) const override {
    if (params_.shows_formula() && params_.formula.uses(formula::Op::kT)) return std::nullopt;
    const bool circling = params_.is_3d() && staging.orbit.spin != 0;
    if (params_.strands.lifetime == 0 || params_.shows(FieldKind::kFluid) || circling || params_.shows_streaks() ||
        params_.has_sources())
      return std::nullopt;
    // By then every strand was born in the loop's own time. A 3D trail is cut at birth, so it needs no longer.
    return longest_life(params_.strands.lifetime) * 3 / 2 + 1;
  }

 private:
  [[nodiscard]] const Flow& flow(int view) const { return state_.flow(params_.field_of(view)); }

  /// The part of the world that a flow fills.
  [[nodiscard]] Box shown_box(const Flow& flow) const {
    const Box& world = state_.world.bounds;
    return {glm::max(world.min, flow.scales().reach.min), glm::min(world.max, flow.scales().reach.max)};
  }

  [[nodiscard]] Divergence divergence_of(FieldKind kind) const {
    const Flow& flow = state_.flow(kind);
    const bool of_noise = kind == FieldKind::kCurl || kind == FieldKind::kChannels;
    return flow.divergence(shown_box(flow), state_.world.obstacles, of_noise && params_.flow.noise.creased());
  }

  [[nodiscard]] std::optional<double> clumping_of(int view) const {
    const StrandColumns& columns = state_.strands[view].columns();
    const auto clear = [&](glm::vec3 point) { return !in_obstacle(state_.world.obstacles, point); };
    return measure_clumping(columns.position, columns.count, {shown_box(flow(view)), clear});
  }

  void add_comparison(Readouts& readouts, const std::optional<Divergence>& curl,
                      const std::optional<Divergence>& channels) const {
    const bool known = curl && channels;
    // A split view of both noises already shows each one's divergence.
    const bool repeated = params_.shows(FieldKind::kCurl) && params_.shows(FieldKind::kChannels);
    readouts.add({.key = "curl_divergence_rms",
                  .label = "Curl noise's divergence",
                  .unit = "1/s",
                  .meaning = "Curl noise turns without squeezing, so its RMS divergence is 0 but for measuring error.",
                  .value = known ? std::optional(curl->rms) : std::nullopt,
                  .detail = repeated});
    readouts.add({.key = "channels_divergence_rms",
                  .label = "Channels' divergence",
                  .unit = "1/s",
                  .meaning = "The RMS divergence of the same noise used directly as a velocity, at the same speed.",
                  .value = known ? std::optional(channels->rms) : std::nullopt,
                  .detail = repeated});
    readouts.add(
        {.key = "divergence_ratio",
         .label = "Curl cuts divergence by",
         .unit = "×",
         .meaning = "The channels' divergence over curl noise's: how many times more they squeeze the particles.",
         .value = known && curl->rms > 0 ? std::optional(channels->rms / curl->rms) : std::nullopt});
  }
};

}  // namespace

std::unique_ptr<Mode> make_mode() { return std::make_unique<Silk>(); }

}  // namespace whorl::silk
