// Surface: particles that flow over a plane or a sphere which noise has displaced.
#include <fmt/format.h>

#include <memory>

#include "modes/surface/painter.h"

namespace whorl::surface {
namespace {

std::string_view hint_for(const Params& params) {
  if (params.streams.flow == FlowRule::kOff) return "Right-drag to orbit, and scroll to zoom.";
  return params.picture.burst > 0 ? "Drag over the land for a burst of streams. Right-drag to orbit."
                                  : "Drag over the land to release particles. Right-drag to orbit.";
}

Explanation card_for(const Params& params) {
  const LandParams& land = params.land;
  const bool downhill = params.streams.flow == FlowRule::kDownhill;
  Explanation card{
      .idea =
          "Fractal noise raises the land, and its exact gradient moves the particles. Against the gradient they "
          "run downhill and pool. A quarter turn about the normal sends them along the contours instead, where "
          "they never bunch.",
      .formulas = {fmt::format("h(p) = {:g} · noise(M p + t), {} octaves", land.displacement, land.noise.octaves),
                   land.shape == Landform::kSphere ? "g = (grad h − n (n · grad h)) / (1 + h)"
                                                   : "g = (∂h/∂x, 0, ∂h/∂z)",
                   fmt::format(fmt::runtime(downhill ? "v = −{:g} g" : "v = {:g} n × g"), params.streams.speed)},
      .to_try = downhill ? "Switch the flow to run along contours, and watch the clumping fall back to 1."
                         : "Switch the integrator to Euler, and watch the drift from the contours grow.",
      .source = "Jasper Flick, Surface Flow (Catlike Coding)"};
  if (params.shows_rivers()) card.formulas.emplace_back("a river's width grows with √(the rain that it gathers)");
  if (params.picture.burst > 0) card.idea += " A drag adds fast streams on the same paths, which no figure counts.";
  return card;
}

class Surface final : public ModeOf<Params, State, Painter> {
 public:
  Surface() {
    staging.look = {
        .palette = PaletteName::kAurora, .background = palette(PaletteName::kAurora).background, .bloom = 0.28f};
    staging.orbit = {.yaw = 30, .pitch = 30, .distance = 3.8f};
    staging.crop.least = 0.98f;
  }

  [[nodiscard]] Traits traits() const override { return {.is_3d = true}; }
  [[nodiscard]] Guide guide() const override { return {hint_for(params_), card_for(params_)}; }
  void measure(Readouts& readouts) override;

  [[nodiscard]] Geometry geometry() const override {
    const float range = terrain_.height_range();
    const Box ball{glm::vec3(-1.2f - range), glm::vec3(1.2f + range)};
    const Box slab{{-0.5f, -range - 0.01f, -0.5f}, {0.5f, range + 0.01f, 0.5f}};
    return {.bounds = terrain_.round() ? ball : slab, .camera = state_.camera(params_, staging), .ground = &terrain_};
  }

  void sample_velocity(int /*view*/, std::span<const glm::vec3> points, std::span<glm::vec3> velocities) override {
    const auto velocity = [this](ConstVectors at, std::size_t count, Vectors out) {
      Scalars heights;
      terrain_.sample(at, count, heights.data(), Terrain::Wanted::kVelocity, out);
    };
    sample_in_batches(velocity, points, velocities);
  }

  [[nodiscard]] std::size_t particle_count() const override { return state_.particles.size(); }

  void read_particles(std::size_t first, std::span<ParticleRecord> records) override {
    for (std::size_t i = 0; i < records.size(); ++i) {
      const Particle& particle = state_.particles[first + i];
      records[i] = {.position = state_.places.get(first + i),
                    .age = static_cast<float>(particle.life.age) * kTickSeconds,
                    .lifetime = static_cast<float>(particle.life.length) * kTickSeconds,
                    .size = params_.picture.size * growth_at(particle.lived()),
                    .alpha = particle.alpha()};
    }
    for_each_batch(0, records.size(), [&](std::size_t done, std::size_t count) {
      std::array<glm::vec3, kBatch> points, velocities;
      for (std::size_t i = 0; i < count; ++i) points[i] = records[done + i].position;
      sample_velocity(0, std::span(points).first(count), velocities);
      for (std::size_t i = 0; i < count; ++i) records[done + i].velocity = velocities[i];
    });
  }

  /// On the plane, lives end early at the edge, so births do not repeat.
  [[nodiscard]] std::optional<std::int64_t> loop_warm_up(std::int64_t loop_ticks) const override {
    const StreamParams& p = params_.streams;
    if (params_.land.shape == Landform::kPlane || staging.orbit.spin != 0) return std::nullopt;
    if (loop_ticks % Trails3d::ticks_per_segment(p.count, params_.picture.trail_seconds) != 0) return std::nullopt;
    // Fitting lives into the loop can make one half as long again.
    return static_cast<std::int64_t>(1.5f * std::max(p.shortest_life, p.longest_life) * kTicksPerSecond) + 2;
  }

 private:
  [[nodiscard]] std::optional<double> clumping() {
    // Streams that cross the plane's edge drain, so no even spread is expected there.
    if (!terrain_.round()) return std::nullopt;
    // Lambert's azimuthal map takes the sphere to a disc of radius 2, and keeps areas.
    const std::size_t sample = std::min(particle_count(), kClumpingSample);
    map_.resize(sample, 2);
    for (std::size_t i = 0; i < sample; ++i) {
      const glm::vec3 foot = state_.feet.get(i);
      map_.set(i, glm::vec3(foot.x, foot.z, 0) * std::sqrt(2 / std::max(1 + foot.y, 1e-9f)));
    }
    const auto on_map = [](glm::vec3 point) { return glm::dot(point, point) <= 4; };
    return measure_clumping(map_, sample, {{{-2, -2, 0}, {2, 2, 0}}, on_map});
  }

  /// The RMS change of height since birth, over the standard deviation of the particles' heights.
  [[nodiscard]] std::optional<double> height_drift() const {
    const std::span sample = std::span(state_.particles).first(std::min(particle_count(), kClumpingSample));
    double sum = 0, squares = 0, drifts = 0;
    for (const Particle& particle : sample) {
      const double drift = particle.height - particle.birth_height;
      sum += particle.birth_height;
      squares += double{particle.birth_height} * particle.birth_height;
      drifts += drift * drift;
    }
    if (sample.size() < 2) return std::nullopt;
    const double spread = squares - sum * sum / static_cast<double>(sample.size());
    return spread > 1e-12 ? std::optional(std::sqrt(drifts / spread)) : std::nullopt;
  }

  const Terrain& terrain_ = state_.terrain;
  /// Scratch for the clumping.
  VectorColumns map_;
};

void Surface::measure(Readouts& readouts) {
  const auto near_land = [this](glm::vec3 point) {
    return !terrain_.round() || std::abs(glm::length(point) - 1) < 0.1f;
  };
  const glm::vec3 scale = glm::abs(params_.land.scale);
  const float finest = terrain_.noise.finest_cell() / std::max({scale.x, scale.y, scale.z, 1.0f});
  const Box box = terrain_.round() ? Box{glm::vec3(-1.1f), glm::vec3(1.1f)} : bounds();
  const Divergence divergence =
      divergence_in({box, near_land}, std::clamp(finest / 200, 2e-5f, 1e-3f), params_.land.noise.creased());
  add_flow_readouts(readouts, divergence, clumping());

  const bool keeps_height = params_.streams.flow == FlowRule::kCurl && params_.land.noise.evolve == 0;
  readouts.add({.key = "height_drift",
                .label = "Drift from contours",
                .meaning = "How far particles have strayed from their contours, over the spread of the land's heights.",
                .value = keeps_height ? height_drift() : std::nullopt});
  readouts.open_on({"height_drift", "clumping"});
  state_.warm_up.add_note("surface", readouts);
}

}  // namespace

std::unique_ptr<Mode> make_mode() { return std::make_unique<Surface>(); }

}  // namespace whorl::surface
