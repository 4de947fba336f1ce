// Swirl: sprites that drift and spin after the pointer, with no fluid at all.
#include <fmt/format.h>

#include <memory>

#include "core/portable_math.h"
#include "flows/local_velocity.h"
#include "modes/swirl/painter.h"

namespace whorl::swirl {
namespace {

class Swirl final : public ModeOf<Params, State, Painter> {
 public:
  Swirl() {
    staging.look = {.palette = PaletteName::kAurora,
                    .background = Colour{0x040716},
                    .exposure = 1.7f,
                    .bloom = 0.45f,
                    .trail_seconds = 1.7f};
  }

  [[nodiscard]] Traits traits() const override { return {.flat_trails = params_.picture.trail > 0, .hovers = true}; }
  [[nodiscard]] Guide guide() const override {
    return {params_.layout == Layout::kFormations ? "Roll over a name to gather the sprites. Move the pointer to stir."
                                                  : "Move the pointer to stir; no button is needed.",
            swirl::explain(params_)};
  }

  void measure(Readouts& readouts) override {
    const std::size_t sample = std::min(state_.sprites.count, kClumpingSample);
    places_.resize(sample, 2);
    double squares = 0;
    for (std::size_t i = 0; i < sample; ++i) {
      places_.set(i, {state_.sprites.position(i), 0});
      squares += glm::dot(state_.sprites.offset.get(i), state_.sprites.offset.get(i));
    }
    const bool gathered = !state_.shapes.sources().empty();
    const bool even = params_.layout == Layout::kScatter && !gathered;
    add_flow_readouts(readouts, divergence_in({bounds()}, 0.5f),
                      even ? measure_clumping(places_, sample, {bounds()}) : std::nullopt);
    const bool homing = (params_.response.elasticity > 0 || gathered) && sample > 0;
    readouts.add({"distance_from_home", "Distance from home", "units",
                  "The RMS distance of the sprites from their homes.",
                  homing ? std::optional(std::sqrt(squares / static_cast<double>(sample))) : std::nullopt});
    readouts.open_on({"distance_from_home", "clumping"});
    add_notes(readouts);
    params_.shapes.add_notes(readouts);
  }

  /// The currents, and what the sprites nearby do besides: a sprite carries the pointer's pushes with it.
  void sample_velocity(int /*view*/, std::span<const glm::vec3> points, std::span<glm::vec3> velocities) override {
    const Forces now = state_.forces(params_, staging.stage);
    const auto current_at = [&](glm::vec2 point) {
      glm::vec2 sum(0);
      for (const Wave& wave : now.waves) sum += wave.amplitude * portable::sin(glm::dot(wave.k, point) + wave.phase);
      return glm::vec3(sum * (now.current * kTicksPerSecond), 0);
    };
    const Sprites& sprites = state_.sprites;
    samples_.resize(std::min(sprites.count, kMostVelocitySamples));
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      const glm::vec2 place = sprites.position(i), motion = sprites.motion.get(i);
      samples_[i] = {{place, 0}, glm::vec3(motion, 0) * float{kTicksPerSecond} - current_at(place - motion / 2.0f)};
    }
    flat_points_.clear();
    for (const glm::vec2 point : points)
      flat_points_.emplace_back(glm::clamp(point, -kFarthestPointer, kFarthestPointer), 0);
    std::ranges::transform(flat_points_, velocities.begin(), current_at);
    const float spacing = std::sqrt(staging.stage.x * staging.stage.y / static_cast<float>(samples_.size() + 1));
    add_local_velocity(samples_, 0.6f * spacing, flat_points_, velocities);
  }

  [[nodiscard]] std::size_t particle_count() const override { return state_.sprites.count; }

  void read_particles(std::size_t first, std::span<ParticleRecord> records) override {
    for (std::size_t i = first; i < first + records.size(); ++i) {
      records[i - first] = {.position = {state_.sprites.position(i), 0},
                            .velocity = state_.sprites.motion.get(i) * float{kTicksPerSecond},
                            .age = static_cast<float>(seconds_at(state_.tick)),
                            .size = painter_.radius_of(i),
                            .angle = painter_.lean_of(i)};
    }
  }

 private:
  void add_notes(Readouts& readouts) const {
    if (!state_.text.missing.empty()) {
      std::string codes;
      for (const char32_t c : state_.text.missing.substr(0, 8))
        codes += fmt::format(" U+{:04X}", static_cast<std::uint32_t>(c));
      readouts.notes.push_back(fmt::format("{}{}{}, so a box stands in.",
                                           params_.any_script ? "No installed font has" : "Inter lacks", codes,
                                           state_.text.missing.size() > 8 ? " and more" : ""));
    }
    if (state_.sprites.count < state_.text.letters.size()) {
      readouts.notes.push_back(fmt::format("The words have {} letters, but particles.count is {}.",
                                           state_.text.letters.size(), state_.sprites.count));
    }
    if (params_.layout != Layout::kScatter && params_.response.elasticity == 0) {
      readouts.notes.emplace_back("With swirl.elasticity at 0, nothing draws the sprites back into place.");
    }
  }

  // Scratch for the measures.
  std::vector<VelocitySample> samples_;
  std::vector<glm::vec3> flat_points_;
  VectorColumns places_;
};

}  // namespace

std::unique_ptr<Mode> make_mode() { return std::make_unique<Swirl>(); }

}  // namespace whorl::swirl
