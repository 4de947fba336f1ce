#include "modes/swirl/state.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/parallel.h"
#include "core/portable_math.h"
#include "core/random.h"
#include "modes/swirl/sprites.h"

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
/// The least elasticity of sprites that have their homes in a source.
constexpr float kSourceSpring = 0.06f;

/// On a wide stage, words keep to the middle, clear of the window's panels.
glm::vec2 text_room(glm::vec2 stage) { return {std::min(0.86f * stage.x, 0.9f * stage.y), 0.8f * stage.y}; }

glm::vec2 wrap_size(glm::vec2 stage) { return stage + 2 * kWrapMargin; }

}  // namespace

void State::reset(const Params& params, const Framing& framing, const Start& start) {
  seed = start.seed;
  shapes.follow(params.shapes);
  retune(params, framing);
}

void State::retune(const Params& params, const Framing& framing) {
  currents.retune(params.currents, combine(seed, kCurrentSystem), wrap_size(framing.stage));
  // The script multiplies the whole shift by the friction, so a new friction would move every sprite.
  if (friction != params.response.friction) {
    const float scale = friction / params.response.friction;
    for (std::size_t i = 0; i < sprites.count; ++i) sprites.shift.set(i, sprites.shift.get(i) * scale);
    friction = params.response.friction;
  }
  if (const Arrangement wanted{params.layout, params.formation, params.words, params.text_size};
      wanted != arrangement) {
    arrangement = wanted;
    text = params.layout == Layout::kText ? set_words(params, text_room(framing.stage)) : Typeset{};
    move_homes(params, framing.stage);
  }
  const std::size_t had = sprites.count;
  sprites.resize(params.count);
  for (std::size_t slot = had; slot < sprites.count; ++slot) {
    sprites.rest_at(slot, home_of(params, framing.stage, slot));
    sprites.drift.set(slot, glm::vec3(kFirstDrift));
    const float temper = Random(seed, static_cast<std::uint32_t>(slot)).between(kTemper, -1, 1);
    sprites.temper[slot] = temper * std::abs(temper);
  }
}

void State::step(Params& params, const Framing& framing, const Tick& now) {
  tick = now.index;
  pointers = now.pointers;
  groove = framing.groove;
  if (shapes.step(params.shapes, {})) move_homes(params, framing.stage);
  for (int i = 0; i < kMostPointers && params.layout == Layout::kFormations; ++i) {
    // Only arriving on a name counts, so a pointer that rests on one does not undo a choice made in the panel.
    const std::optional<Formation> name =
        pointers[i].present ? name_under(pointers[i].position, framing.stage) : std::nullopt;
    if (arrangement && name && name != hovered[i] && name != params.formation) {
      params.formation = arrangement->formation = *name;
      move_homes(params, framing.stage);
    }
    hovered[i] = name;
  }
  currents.step();
  flourish_left = std::max(flourish_left - 1, 0);
  const Forces acting = forces(params, framing.stage);
  parallel_for(sprites.count, kParticleBlock, [&](std::size_t begin, std::size_t end) {
    step_sprites(acting, begin, end, sprites);
    for (const Shape& shape : shapes.obstacles()) keep_outside(shape, friction, begin, end, sprites);
  });
  answer_beat(framing.stage);
}

// A beat is a shock that spreads from near the middle, and throws each sprite outward as it passes. A damped spring
// brings the sprite back:  x″ = −ω² x − 2 ζ ω x′
void State::answer_beat(glm::vec2 stage) {
  constexpr float kRate = 0.22f, kDamping = 0.8f, kShockSpeed = 110;
  constexpr std::int32_t kTicksToRest = 150;
  if (groove.since_beat > kTicksToRest) return;
  const Random where(seed, groove.beats, 1);
  const glm::vec2 centre = stage * glm::vec2(where.between(kAcross, 0.4f, 0.6f), where.between(kDown, 0.4f, 0.6f));
  const float kept = groove.since_beat < kTicksToRest ? 1 : 0;
  parallel_for(sprites.count, kParticleBlock, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const glm::vec3 away = sprites.home.get(i) + sprites.offset.get(i) - glm::vec3(centre, 0),
                      thrown = sprites.thrown.get(i);
      const float distance = glm::length(away) + 1;
      glm::vec3 flight = sprites.flight.get(i) * (1 - 2 * kDamping * kRate) - thrown * (kRate * kRate);
      // The shock is wider than a tick's travel, so that no sprite slips through it.
      const float force = std::max(1 - std::abs(static_cast<float>(groove.since_beat) - distance / kShockSpeed), 0.0f);
      flight += away *
                (force * groove.beat * (groove.low ? 21.0f : 14.0f) * (1 + 0.5f * sprites.temper[i]) / (distance + 40));
      sprites.flight.set(i, flight * kept);
      sprites.thrown.set(i, (thrown + flight) * kept);
      sprites.motion.set(i, sprites.motion.get(i) + flight);
    }
  });
}

float State::looseness() const {
  const Release& release = shapes.sources()[0].release;
  const auto seconds = static_cast<float>(seconds_at(shapes.sources()[0].age)) - release.hold;
  return glm::smoothstep(0.0f, 0.5f, seconds) * (1 - glm::smoothstep(0.0f, 1.2f, seconds - release.dissolve));
}

const Figure::Spot& State::spot_of(std::size_t slot) const {
  const std::vector<Figure::Spot>& spots = source_of(slot).shape.figure->spots;
  return spots[slot / shapes.sources().size() % spots.size()];
}

Forces State::forces(const Params& params, glm::vec2 stage) const {
  const float spin = params.fizz + (flourish_left > 0 ? params.flourish : 0) + 0.07f * groove.mid + 0.05f * groove.high;
  Forces acting{.response = params.response,
                .fizz = spin * (1 - params.response.friction),
                .waves = currents.waves(),
                .wrap_corner = glm::vec2(-kWrapMargin),
                .wrap_size = params.wraps() ? wrap_size(stage) : glm::vec2(0)};
  for (const Pointer& pointer : pointers) {
    if (pointer.motion() == glm::vec2(0)) continue;
    acting.sweeps.add({pointer.position, clamp_speed(pointer.motion(), kFastestPointer), pointer.previous.y});
  }
  if (shapes.sources().empty()) return acting;
  const float loose = looseness();
  acting.response.elasticity = std::max(params.response.elasticity, kSourceSpring) * (1 - loose);
  acting.fizz *= loose;
  acting.current = loose;
  if (loose == 0) acting.waves = {};
  acting.wrap_size = {0, 0};
  return acting;
}

glm::vec2 State::home_of(const Params& params, glm::vec2 stage, std::size_t slot) const {
  if (!shapes.sources().empty()) return source_of(slot).shape.on_stage(spot_of(slot).place);
  if (slot < text.letters.size()) return stage / 2.0f + text.letters[slot].centre * text.em;
  const Random random(seed, static_cast<std::uint32_t>(slot));
  if (params.layout == Layout::kFormations) return place_in(params.formation, random, stage);
  const glm::vec2 share(random.unit(kAcross), random.unit(kDown));
  return params.wraps() ? share * wrap_size(stage) - kWrapMargin : share * stage;
}

/// Gives each sprite its new home. Elasticity brings it there; with none, it is put there.
void State::move_homes(const Params& params, glm::vec2 stage) {
  flourish_left = kFlourishTicks;
  for (std::size_t slot = 0; slot < sprites.count; ++slot) {
    const glm::vec3 home(home_of(params, stage, slot), 0);
    const glm::vec3 left_behind = sprites.home.get(slot) - home;
    if (left_behind == glm::vec3(0)) continue;
    if (params.response.elasticity == 0 && shapes.sources().empty()) {
      sprites.rest_at(slot, home);
      continue;
    }
    sprites.home.set(slot, home);
    sprites.offset.set(slot, sprites.offset.get(slot) + left_behind);
    sprites.shift.set(slot, sprites.shift.get(slot) + left_behind / params.response.friction);
  }
}

void Currents::retune(const CurrentParams& params, std::uint32_t seed, glm::vec2 period) {
  enum Purpose : std::uint32_t { kDirection, kLength, kPhase, kRate };
  waves_.count = params.speed > 0 ? params.waves : 0;
  const auto waves = static_cast<float>(params.waves);
  for (int i = 0; i < waves_.count; ++i) {
    const Random random(seed, i);
    const float direction = kPi * (static_cast<float>(i) + random.unit(kDirection)) / waves;
    const float length = params.size * portable::exp(random.between(kLength, -0.5f, 0.4f));
    glm::vec2 crests = glm::round(glm::vec2(portable::cos(direction), portable::sin(direction)) * period / length);
    if (crests == glm::vec2(0)) crests[i % 2] = 1;
    const glm::vec2 k = kTau * crests / period;
    first_phases_[i] = kTau * random.unit(kPhase);
    rates_[i] = params.change * kTickSeconds * random.between(kRate, 0.5f, 1.5f) * (i % 2 == 0 ? 1.0 : -1.0);
    waves_.slots[i] = {.k = k,
                       .amplitude = glm::normalize(glm::vec2(-k.y, k.x)) * (params.speed * std::sqrt(2 / waves)),
                       .phase = first_phases_[i] + static_cast<float>(travelled_[i])};
  }
}

void Currents::step() {
  for (int i = 0; i < waves_.count; ++i) {
    travelled_[i] = std::fmod(travelled_[i] + rates_[i], double{kTau});
    waves_.slots[i].phase = first_phases_[i] + static_cast<float>(travelled_[i]);
  }
}

}  // namespace whorl::swirl
