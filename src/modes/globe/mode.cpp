// The snow globe: flakes carried by a 3D fluid in a sphere that the pointer shakes.
#include <fmt/format.h>

#include <memory>

#include "modes/globe/painter.h"

namespace whorl::globe {
namespace {

std::string_view hint_for(const Params& params) {
  if (params.picture.flurries > 0) return "Drag to and fro, or in circles, to whirl up the snow. Right-drag to orbit.";
  return params.water.shake.spin > 0 ? "Drag to shake the globe, or in circles to spin the water. Right-drag to orbit."
                                     : "Drag to shake the globe. Right-drag to orbit.";
}

Explanation card_for(const Params& params) {
  const FluidParams& fluid = params.water.fluid;
  const bool sweeps = fluid.pressure == PressureMethod::kGaussSeidel;
  return {.idea =
              "The water is a grid of velocities. Each tick the flow carries itself along, the glass drags on it, and "
              "a pressure is found that stops it from being squeezed. The flakes only follow it, and sink." +
              std::string(params.picture.flurries > 0
                              ? " A shake also winds powder round small eddies, which are only drawn."
                              : ""),
          .formulas = {fmt::format("∂u/∂t = −(u · grad) u − grad p + {:g} Δu + {:g} h N × ω", fluid.viscosity,
                                   fluid.confinement),
                       fmt::format("div u = 0 on {}³ cells, by {}", fluid.resolution,
                                   sweeps ? fmt::format("{} sweeps", fluid.sweeps) : "multigrid"),
                       fmt::format("flake: v → u − {:g} ŷ in {:g} s", params.snow.sink, params.snow.inertia)},
          .to_try = sweeps ? "Shake it, switch the pressure solver to multigrid, and watch the divergence drop."
                           : "Drag in circles with the vorticity heat map on, then let go and watch the eddies fade.",
          .source = "Stam 2003; Fedkiw, Stam and Jensen 2001; Selle, Rasmussen and Fedkiw 2005"};
}

class Globe final : public ModeOf<Params, State, Painter> {
 public:
  Globe() {
    staging.look = {
        .palette = PaletteName::kFrost, .background = palette(PaletteName::kFrost).background, .bloom = 0.2f};
    staging.orbit = {.pitch = 11, .distance = 5, .target = {0, -0.2f, 0}, .half_view = 0.298f};
    staging.crop.least = 0.78f;
  }

  [[nodiscard]] Traits traits() const override { return {.is_3d = true, .vortices = params_.water.vortex.count > 0}; }
  [[nodiscard]] Guide guide() const override { return {hint_for(params_), card_for(params_)}; }
  void measure(Readouts& readouts) override;

  [[nodiscard]] Geometry geometry() const override { return {.bounds = Box{glm::vec3(-1), glm::vec3(1)}}; }
  [[nodiscard]] bool in_flow(glm::vec3 point) const override { return state_.water.clearance(point) > 0; }
  void sample_velocity(int /*view*/, std::span<const glm::vec3> points, std::span<glm::vec3> velocities) override {
    state_.water.fluid().sample(points, velocities);
  }

  [[nodiscard]] std::size_t particle_count() const override { return state_.snow.flakes().count; }
  void read_particles(std::size_t first, std::span<ParticleRecord> records) override {
    const Flakes& flakes = state_.snow.flakes();
    for (std::size_t slot = first; slot < first + records.size(); ++slot) {
      records[slot - first] = {.position = flakes.position.get(slot),
                               .velocity = flakes.velocity.get(slot),
                               .age = static_cast<float>(seconds_at(state_.tick)),
                               .size = params_.picture.size * size_of(flakes.weight[slot]),
                               .alpha = params_.picture.opacity,
                               .angle = kTau * flakes.roll[slot]};
    }
  }

  void read_contents(Contents& contents) const override {
    for (const VortexParticle& vortex : state_.water.vortices()) {
      contents.vortices.push_back({vortex.position, vortex.velocity, glm::length(vortex.present_spin()),
                                   vortex.radius * vortex.radius, vortex.age, vortex.lifetime, vortex.id});
    }
  }
};

void Globe::measure(Readouts& readouts) {
  const Fluid& fluid = state_.water.fluid();
  const auto wet = [this](glm::vec3 point) { return in_flow(point); };
  const Region region{bounds(), wet};
  const Flakes& flakes = state_.snow.flakes();
  add_flow_readouts(readouts, divergence_in(region, fluid.cell_size() / 16),
                    measure_clumping(flakes.position, flakes.count, region));
  const std::span sample = std::span(flakes.rest).first(std::min(flakes.count, kClumpingSample));
  const auto afloat = static_cast<double>(std::ranges::count_if(sample, [](float rest) { return rest < 0.5f; }));
  const bool settles = !sample.empty() && params_.snow.sink > 0;
  readouts.add({.key = "airborne",
                .label = "Share of flakes afloat",
                .meaning = "The share of the flakes that have not settled.",
                .value = settles ? std::optional(afloat / static_cast<double>(sample.size())) : std::nullopt});
  state_.water.measure(params_.water, readouts, state_.tick);
  readouts.open_on({"decay_rate", "airborne", "kinetic_energy"});
}

}  // namespace

std::unique_ptr<Mode> make_mode() { return std::make_unique<Globe>(); }

}  // namespace whorl::globe
