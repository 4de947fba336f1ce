#include "modes/swirl/swirl.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/parallel.h"
#include "modes/swirl/formations.h"
#include "modes/swirl/painter.h"

namespace whorl::swirl {
namespace {

enum HomePurpose : std::uint32_t { kAcross, kDown, kTemper };
constexpr std::uint32_t kCurrentSystem = 1;

/// The script's first dx and dy.
constexpr float kFirstDrift = 0.0001f;
/// Sprites wrap around this far outside the stage, where even the largest is out of sight.
constexpr float kWrapMargin = 62;
/// In units a tick: several stages, which only a broken track reaches.
constexpr float kFastestPointer = 4000;
constexpr std::int32_t kFlourishTicks = 40;

/// On a wide stage, words keep to the middle, clear of the window's panels.
glm::vec2 text_room(glm::vec2 stage) { return {std::min(0.86f * stage.x, 0.9f * stage.y), 0.8f * stage.y}; }

class Swirl final : public Mode {
 public:
  Swirl() {
    staging.look = {.palette = PaletteName::kAurora,
                    .background = Colour{0x040716},
                    .exposure = 1.7f,
                    .bloom = 0.45f,
                    .trail_seconds = 1.7f};
  }

  void declare(ParamTable& table) override {
    swirl::declare(table, params_);
    painter_.declare(table);
  }
  [[nodiscard]] Traits traits() const override { return {.flat_trails = params_.picture.trail > 0}; }
  [[nodiscard]] Explanation explain() const override { return swirl::explain(params_); }
  [[nodiscard]] std::string_view hint() const override {
    return params_.layout == Layout::kFormations ? "Roll over a name to gather the sprites. Move the pointer to stir."
                                                 : "Move the pointer to stir; no button is needed.";
  }

  void reset(const Start& start) override {
    seed_ = start.seed;
    probes_.resize(kParticleBlock);
    retune();
  }

  void retune() override {
    painter_.load();
    currents_.retune(params_.currents, combine(seed_, kCurrentSystem), wrap_size());
    // The script multiplies the whole shift by the friction, so a new friction would move every sprite.
    if (friction_ != params_.response.friction) {
      for (std::size_t i = 0; i < sprites_.count; ++i)
        sprites_.shift.set(i, sprites_.shift.at(i) * (friction_ / params_.response.friction));
      friction_ = params_.response.friction;
    }
    if (const Arrangement wanted{params_.layout, params_.formation, params_.words, params_.text_size};
        wanted != arrangement_) {
      arrangement_ = wanted;
      text_ = params_.layout == Layout::kText ? typeset(params_.words, params_.text_size, text_room(staging.stage))
                                              : Typeset{};
      painter_.forget_letters();
      move_house();
    }
    resize();
  }

  void step(const Tick& tick) override {
    tick_ = tick.index;
    pointer_ = tick.pointer;
    if (params_.layout == Layout::kFormations && pointer_.present)
      roll_over(name_under(pointer_.position, staging.stage));
    currents_.step();
    flourish_left_ = std::max(flourish_left_ - 1, 0);
    const Forces now = forces();
    parallel_for(sprites_.count, kParticleBlock,
                 [&](std::size_t begin, std::size_t end) { step_sprites(now, begin, end, sprites_); });
  }

  void describe(DrawList& list) override {
    View& view = list.views.add();
    view.camera = staging.flat_camera();
    painter_.describe(view, palette(list.look.palette).ink);
  }

  void measure(Readouts& readouts) override {
    const auto velocity = [this](std::span<const glm::vec3> points, std::span<glm::vec3> velocities) {
      sample_velocity(0, points, velocities);
    };
    const std::size_t sample = std::min(sprites_.count, kClumpingSample);
    places_.x.resize(sample);
    places_.y.resize(sample);
    double squares = 0;
    for (std::size_t i = 0; i < sample; ++i) {
      places_.set(i, sprites_.position(i));
      squares += glm::dot(sprites_.offset.at(i), sprites_.offset.at(i));
    }
    const bool even = params_.layout == Layout::kScatter;
    add_flow_readouts(readouts, measure_divergence(velocity, {bounds()}, 0.5f),
                      even ? measure_clumping(places_.x, places_.y, {}, {bounds()}) : std::nullopt);
    const bool homing = params_.response.elasticity > 0 && sample > 0;
    readouts.add({"distance_from_home", "From home", "units", "The RMS distance of the sprites from their homes.",
                  homing ? std::optional(std::sqrt(squares / static_cast<double>(sample))) : std::nullopt});
    add_notes(readouts);
  }

  /// The velocity that a sprite at rest there would have after the last tick.
  void sample_velocity(int /*view*/, std::span<const glm::vec3> points, std::span<glm::vec3> velocities) override {
    const Forces now = forces();
    for (std::size_t first = 0; first < points.size(); first += kParticleBlock) {
      const std::size_t count = std::min(kParticleBlock, points.size() - first);
      for (std::size_t i = 0; i < count; ++i) {
        probes_.rest_at(i, glm::clamp(glm::vec2(points[first + i]), -kFarthestPointer, kFarthestPointer));
      }
      step_sprites(now, 0, count, probes_);
      for (std::size_t i = 0; i < count; ++i)
        velocities[first + i] = {probes_.motion.at(i) * float{kTicksPerSecond}, 0};
    }
  }

  [[nodiscard]] std::size_t particle_count() const override { return sprites_.count; }

  void read_particles(std::size_t first, std::span<ParticleRecord> records) override {
    for (std::size_t i = first; i < first + records.size(); ++i) {
      records[i - first] = {.position = {sprites_.position(i), 0},
                            .velocity = {sprites_.motion.at(i) * float{kTicksPerSecond}, 0},
                            .age = static_cast<float>(seconds_at(tick_)),
                            .size = painter_.radius_of(i),
                            .angle = painter_.lean_of(i)};
    }
  }

 private:
  /// What the homes depend on.
  struct Arrangement {
    Layout layout;
    Formation formation;
    std::string words;
    float text_size;
    friend bool operator==(const Arrangement&, const Arrangement&) = default;
  };

  [[nodiscard]] glm::vec2 wrap_size() const { return staging.stage + 2 * kWrapMargin; }

  [[nodiscard]] glm::vec2 home_of(std::size_t slot) const {
    if (slot < text_.letters.size()) return staging.stage / 2.0f + text_.letters[slot].centre * text_.em;
    const Random random(seed_, static_cast<std::uint32_t>(slot));
    if (params_.layout == Layout::kFormations) return place_in(params_.formation, random, staging.stage);
    const glm::vec2 share(random.unit(kAcross), random.unit(kDown));
    return params_.wraps() ? share * wrap_size() - kWrapMargin : share * staging.stage;
  }

  void resize() {
    const std::size_t had = sprites_.count;
    sprites_.resize(params_.count);
    for (std::size_t slot = had; slot < sprites_.count; ++slot) {
      sprites_.rest_at(slot, home_of(slot));
      sprites_.drift.set(slot, glm::vec2(kFirstDrift));
      const float temper = Random(seed_, static_cast<std::uint32_t>(slot)).between(kTemper, -1, 1);
      sprites_.temper[slot] = temper * std::abs(temper);
    }
  }

  /// Gives each sprite its new home. Elasticity brings it there; with none, it is put there.
  void move_house() {
    flourish_left_ = kFlourishTicks;
    for (std::size_t slot = 0; slot < sprites_.count; ++slot) {
      const glm::vec2 home = home_of(slot);
      const glm::vec2 left_behind = sprites_.home.at(slot) - home;
      if (left_behind == glm::vec2(0)) continue;
      if (params_.response.elasticity == 0) {
        sprites_.rest_at(slot, home);
        continue;
      }
      sprites_.home.set(slot, home);
      sprites_.offset.set(slot, sprites_.offset.at(slot) + left_behind);
      sprites_.shift.set(slot, sprites_.shift.at(slot) + left_behind / params_.response.friction);
    }
  }

  /// Only arriving on a name counts, so a pointer that rests on one does not fight the panel.
  void roll_over(std::optional<Formation> name) {
    if (name && name != hovered_ && name != params_.formation) {
      params_.formation = arrangement_->formation = *name;
      move_house();
    }
    hovered_ = name;
  }

  [[nodiscard]] Forces forces() const {
    const glm::vec2 motion = pointer_.motion();
    const float spin = params_.fizz + (flourish_left_ > 0 ? params_.flourish : 0);
    return {.response = params_.response,
            .pointer = pointer_.position,
            .pointer_motion = motion * (kFastestPointer / std::max(glm::length(motion), kFastestPointer)),
            .previous_pointer_y = pointer_.previous.y,
            .fizz = spin * (1 - params_.response.friction),
            .waves = currents_.waves(),
            .wrap_corner = glm::vec2(-kWrapMargin),
            .wrap_size = params_.wraps() ? wrap_size() : glm::vec2(0)};
  }

  void add_notes(Readouts& readouts) const {
    if (!text_.missing.empty()) {
      std::string codes;
      for (const char32_t c : text_.missing.substr(0, 8))
        codes += fmt::format(" U+{:04X}", static_cast<std::uint32_t>(c));
      readouts.notes.push_back(
          fmt::format("The font lacks{}{}, so a box stands in.", codes, text_.missing.size() > 8 ? " and more" : ""));
    }
    if (sprites_.count < text_.letters.size()) {
      readouts.notes.push_back(
          fmt::format("The words have {} letters, but particles.count is {}.", text_.letters.size(), sprites_.count));
    }
    if (params_.layout != Layout::kScatter && params_.response.elasticity == 0) {
      readouts.notes.emplace_back("With swirl.elasticity at 0, nothing draws the sprites back into place.");
    }
  }

  SwirlParams params_;
  std::uint32_t seed_ = 0;
  std::int64_t tick_ = 0;
  Pointer pointer_;
  float friction_ = 1;
  std::optional<Arrangement> arrangement_;
  std::optional<Formation> hovered_;
  std::int32_t flourish_left_ = 0;
  Typeset text_;
  Currents currents_;
  Sprites sprites_, probes_;
  Points places_;
  Painter painter_{params_, sprites_, text_};
};

}  // namespace
}  // namespace whorl::swirl

std::unique_ptr<whorl::Mode> whorl::make_swirl() { return std::make_unique<swirl::Swirl>(); }
