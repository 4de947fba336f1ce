// Dye: the density field of Stam's solver, painted by the pointer and carried by any flow.
#include <cmath>
#include <glm/mat2x2.hpp>
#include <memory>

#include "modes/dye/painter.h"
#include "modes/graph_actions.h"

namespace whorl::dye {
namespace {

/// The standard deviation of the density over its mean, from every fourth cell each way.
std::optional<double> unevenness(const DyeGrid& dye) {
  double cells = 0, sum = 0, squares = 0;
  for (int y = 0; y < dye.cells().y; y += 4) {
    for (int x = 0; x < dye.cells().x; x += 4) {
      const double density = dye.row(0, y)[x];
      cells += 1;
      sum += density;
      squares += density * density;
    }
  }
  return sum > 0 ? std::optional(std::sqrt(std::max(squares * cells / (sum * sum) - 1, 0.0))) : std::nullopt;
}

/// Σ|ρ − exact| over Σ exact, where the exact disc has turned by this many radians and faded to this density.
double shape_error(const DyeGrid& dye, glm::vec2 stage, double turned, double density) {
  const auto cosine = static_cast<float>(std::cos(turned)), sine = static_cast<float>(std::sin(turned));
  const glm::mat2 turn_back(cosine, sine, -sine, cosine);
  const glm::vec2 middle = stage / 2.0f, centre = middle + glm::vec2(0, -0.25f * stage.y) * turn_back;
  const auto cell_at = [&](glm::vec2 point) {
    return glm::clamp(glm::ivec2(point / dye.cell_size()), glm::ivec2(0), dye.cells());
  };
  const glm::ivec2 first = cell_at(centre - 0.16f * stage.y), end = cell_at(centre + 0.16f * stage.y);
  // Outside the exact disc, all dye is error.
  double error = dye.total(), exact = 0;
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      if (!in_slotted_disc(stage, middle + turn_back * (dye.centre_of({x, y}) - middle))) continue;
      const double found = dye.row(0, y)[x];
      error += std::abs(found - density) - found;
      exact += density;
    }
  }
  return std::max(error, 0.0) / std::max(exact, 1e-30);
}

std::string_view hint_for(const Params& params) {
  if (params.shapes.any(ShapeRole::kSource)) return "Drag through the shape to melt it. Click for a drop.";
  if (params.shows_formula()) return "Drag to paint. Right-drag to pan, and scroll to zoom.";
  return params.has_obstacles() ? "Drag to paint and push. Click for a drop. Right-click for a stone."
                                : "Drag to paint and push. Click for a drop.";
}

std::vector<Action> actions_for(const Params& params) {
  std::vector<Action> actions;
  if (params.flow == FlowKind::kFormula) {
    actions.push_back({.label = "Repair",
                       .help = "Removes the divergent part, and shows before and after.",
                       .active = params.split,
                       .settings = {{"dye.compare", std::string("repaired")}, {"dye.split", !params.split}}});
  }
  if (params.compares_schemes()) {
    // In the order of AdvectionMethod: the scheme that comes after each.
    constexpr std::array<std::pair<std::string_view, const char*>, 3> kNext{{{"Try second order", "second-order"},
                                                                             {"Try semi-Lagrangian", "semi-lagrangian"},
                                                                             {"Try MacCormack", "maccormack"}}};
    const auto& [label, scheme] = kNext[static_cast<std::size_t>(params.tank.solver.advection)];
    actions.push_back({.label = label,
                       .help = "Starts again with the next of the three schemes. Watch the energy that is kept.",
                       .key = 'c',
                       .key_help = "Dye: the next scheme",
                       .settings = {{"fluid.advection", std::string(scheme)}},
                       .restarts = true});
  }
  if (params.shows_formula()) add_view_reset(params.formula, actions);
  return actions;
}

class DyeMode final : public ModeOf<Params, State, Painter> {
 public:
  DyeMode() {
    staging.look = {
        .palette = PaletteName::kOrchid, .background = Colour{0x05030b}, .bloom = 0.25f, .trail_seconds = 0.8f};
  }

  [[nodiscard]] Traits traits() const override {
    return {.flat_trails = params_.sparks.count > 0,
            .views = params_.views(),
            .formula = params_.shows_formula(),
            .dye = true};
  }
  [[nodiscard]] Guide guide() const override {
    return {hint_for(params_), dye::explain(params_), actions_for(params_)};
  }
  [[nodiscard]] Geometry geometry() const override {
    Geometry geometry;
    if (params_.shows_formula()) geometry.graph = params_.formula.graph({{0, 0, 0}, {staging.stage, 0}});
    for (int view = 0; view < params_.views(); ++view)
      geometry.pace[view] = state_.flow(params_.flow_of(view)).scales().pace;
    return geometry;
  }

  void measure(Readouts& readouts) override {
    for (int view = 0; view < params_.views(); ++view) {
      const FlowKind kind = params_.flow_of(view);
      const Flow& flow = state_.flow(kind);
      const float step = flow.scales().probe_step;
      const auto clear = [&](glm::vec3 point) { return !in_obstacle(state_.world.obstacles, point, 2 * step); };
      const bool creased = (kind == FlowKind::kCurl || kind == FlowKind::kChannels) && params_.noise.noise.creased();
      const Sparks& sparks = state_.sparks[view];
      add_flow_readouts(readouts, flow.divergence(bounds(), state_.world.obstacles, creased),
                        measure_clumping(sparks.position, sparks.lives.size(), {bounds(), clear}), view);
      measure_dye(readouts, view);
      if (kind == FlowKind::kFluid) state_.tank.measure(readouts, view);
      flow.measure(readouts, view);
      readouts.open_on(
          {"shape_error", "energy_kept", "drag_coefficient", "divergence_mean", "dye_unevenness", "dye_total"}, view);
    }
    params_.shapes.add_notes(readouts);
  }

  [[nodiscard]] bool in_flow(glm::vec3 point) const override {
    return !in_obstacle(state_.world.obstacles, point) && state_.flow(params_.flow).has_value(point);
  }
  void sample_velocity(int view, std::span<const glm::vec3> points, std::span<glm::vec3> velocities) override {
    state_.flow(params_.flow_of(view)).sample(points, velocities);
  }

  [[nodiscard]] std::size_t particle_count() const override { return state_.sparks[0].lives.size(); }
  void read_particles(std::size_t first, std::span<ParticleRecord> records) override {
    const Sparks& sparks = state_.sparks[0];
    for (std::size_t slot = first; slot < first + records.size(); ++slot) {
      records[slot - first] = {.position = sparks.position.get(slot),
                               .velocity = sparks.motion.get(slot) / kTickSeconds,
                               .age = static_cast<float>(seconds_at(sparks.lives[slot].age)),
                               .lifetime = static_cast<float>(seconds_at(sparks.lives[slot].length))};
    }
  }
  void read_contents(Contents& contents) const override {
    for (const DyeGrid& dye : state_.dye) {
      for (int y = 0; y < dye.cells().y; ++y) {
        for (int channel = 0; channel < dye.channels(); ++channel) contents.fields.push_back(dye.row(channel, y));
      }
    }
  }

 private:
  void measure_dye(Readouts& readouts, int view) const {
    const DyeGrid& dye = state_.dye[view];
    const bool turning_disc = view == 0 && params_.start == StartingDye::kDisc && params_.flow == FlowKind::kRotation;
    if (turning_disc) {
      readouts.add(
          {.key = "shape_error",
           .label = "Shape error",
           .meaning =
               "The dye that is out of place, as a share of the exact disc. Blurring and drifting both add to it.",
           .value = shape_error(dye, staging.stage, state_.turned, state_.unfaded)});
    }
    readouts.add({.key = "dye_total",
                  .label = "Dye present",
                  .meaning = "The dye that is there, over what was put in and has not faded. 1 means that moving it "
                             "has neither made nor lost any.",
                  .value = dye.total_put_in() > 1e-3 && !params_.shows_formula()
                               ? std::optional(dye.total() / dye.total_put_in())
                               : std::nullopt,
                  .view = view});
    readouts.add({.key = "dye_unevenness",
                  .label = "Unevenness of dye",
                  .meaning = "The standard deviation of the dye's density over its mean. 0 is perfectly even.",
                  .value = params_.start == StartingDye::kEven ? unevenness(dye) : std::nullopt,
                  .view = view});
  }
};

}  // namespace

std::unique_ptr<Mode> make_mode() { return std::make_unique<DyeMode>(); }

}  // namespace whorl::dye
