#include "scene/player.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <glm/common.hpp>

#include "core/error.h"
#include "core/trail_clock.h"
#include "materials/streaks.h"

namespace whorl {
namespace {

std::uint64_t new_run() {
  static std::atomic<std::uint64_t> runs = 0;
  return ++runs;
}

glm::vec2 glide(const PointerEvent& from, const PointerEvent& to, std::int64_t tick) {
  const glm::dvec2 start(from.position);
  return start + (glm::dvec2(to.position) - start) * static_cast<double>(tick - from.tick) /
                     static_cast<double>(to.tick - from.tick);
}

/// FNV-1a, a float at a time.
class StateHash {
 public:
  // Adding zero turns -0 into +0, which are the same state.
  void add(float value) { hash_ = (hash_ ^ std::bit_cast<std::uint32_t>(value + 0.0f)) * 0x100000001b3ULL; }
  void add(glm::vec3 vector) {
    for (int axis = 0; axis < 3; ++axis) add(vector[axis]);
  }
  [[nodiscard]] std::uint64_t value() const { return hash_; }

 private:
  std::uint64_t hash_ = 0xcbf29ce484222325ULL;
};

}  // namespace

Player::Player(Segment segment) : segment_(std::move(segment)), bound_(segment_.scene), run_(new_run()) { start(); }

void Player::start() {
  animate(bound_.animations(), 0, bound_.params());
  segment_.scene = bound_.scene();
  mode().reset({.seed = bound_.seed(), .loop_ticks = segment_.loop_ticks});
  move_pointer(0);
  place_probes();
}

Player::Player(Segment segment, const Snapshot& snapshot)
    : segment_(std::move(segment)), bound_(segment_.scene), run_(0) {
  restore(snapshot);
}

void Player::place_probes() {
  for (Probe& probe : probes_) probe.follow(mode(), at_.tick);
}

void Player::move_pointer(std::int64_t tick) {
  const std::vector<PointerEvent>& events = segment_.pointer;
  while (at_.next_pointer < events.size() && events[at_.next_pointer].tick <= tick) ++at_.next_pointer;
  if (at_.next_pointer == 0) return;
  const PointerEvent& last = events[at_.next_pointer - 1];
  const bool gliding = last.glides && at_.next_pointer < events.size();
  const glm::vec2 now = glm::clamp(gliding ? glide(last, events[at_.next_pointer], tick) : last.position,
                                   -kFarthestPointer, kFarthestPointer);
  const bool arrives = !at_.pointer.present || (last.jumps && last.tick == tick);
  at_.pointer = {.position = now,
                 .previous = arrives ? now : at_.pointer.position,
                 .present = true,
                 .down = last.down,
                 // A track that starts with the button down presses it in the first step.
                 .was_down = at_.pointer.down && tick > 1,
                 .right_click = last.right_click && last.tick == tick};
}

void Player::apply(const Setting& setting) {
  ParamTable& params = bound_.params();
  const std::vector<Setting> before = params.settings();
  params.set(setting.key, setting.value);
  broken_ = true;
  try {
    mode().retune();
  } catch (const InputError&) {
    for (const Setting& old : before) params.set(old.key, old.value);
    mode().retune();
    broken_ = false;
    throw;
  }
  place_probes();
  broken_ = false;
}

void Player::settle() {
  while (at_.next_change < segment_.changes.size() && segment_.changes[at_.next_change].tick <= at_.tick) {
    const Setting& setting = segment_.changes[at_.next_change++].setting;
    if (bound_.params().at(setting.key).info().restarts) {
      throw InputError(fmt::format("the take, tick {}", at_.tick), setting.key + " cannot change within a segment");
    }
    apply(setting);
  }
}

void Player::step() {
  settle();
  broken_ = true;
  if (!bound_.animations().empty()) {
    const glm::vec3 eye = mode().camera(at_.tick).eye;
    if (animate(bound_.animations(), seconds_at(at_.tick + 1), bound_.params())) mode().retune();
    at_.eye_motion = mode().camera(at_.tick).eye - eye;
  }
  move_pointer(at_.tick + 1);
  mode().step({.index = at_.tick + 1, .pointer = at_.pointer});
  ++at_.tick;
  if (mode().staging.probe.pinned) {
    place_probes();
    for (int view = 0; view < mode().traits().views; ++view) probes_[view].step(mode(), view);
  }
  at_.trail_step = trail_fade_per_tick(mode().staging.look.trail_seconds);
  at_.trail_clock += at_.trail_step;
  broken_ = false;
}

void Player::run_to(std::int64_t tick) {
  while (at_.tick < tick) step();
}

void Player::restore(const Snapshot& snapshot) {
  mode().restore(snapshot.mode);
  at_ = snapshot.playhead;
  probes_ = snapshot.probes;
  clear_trails();
}

void Player::rebuild(std::int64_t tick, const Snapshot* from) {
  // The broken state is freed first, since it may be memory that has run out.
  broken_ = true;
  bound_ = BoundMode(segment_.scene);
  overlays_ = {};
  at_ = from ? from->playhead : Playhead();
  probes_ = from ? from->probes : std::array<Probe, 2>();
  from ? mode().restore(from->mode) : start();
  broken_ = false;
  run_to(tick);
}

std::vector<ChangeEvent> Player::drop_changes() {
  const auto first = segment_.changes.begin() + static_cast<std::ptrdiff_t>(at_.next_change);
  const auto last =
      std::find_if(first, segment_.changes.end(), [&](const auto& change) { return change.tick > at_.tick; });
  std::vector<ChangeEvent> dropped(first, last);
  segment_.changes.erase(first, last);
  return dropped;
}

void Player::clear_trails() { run_ = new_run(); }

void Player::set(std::string_view key, const Value& value) {
  settle();
  const Param& row = bound_.params().at(key);
  const Setting setting{row.info().key, row.checked(value)};
  if (row.exists() && row.get() == setting.value) return;
  if (row.info().restarts) {
    Scene scene = bound_.scene();
    scene.settings.push_back(setting);
    *this = Player(std::move(scene));
    return;
  }
  apply(setting);
  segment_.changes.insert(segment_.changes.begin() + static_cast<std::ptrdiff_t>(at_.next_change++),
                          {at_.tick, setting});
}

void Player::point(PointerEvent event) {
  event.tick = at_.tick + 1;
  segment_.pointer.resize(at_.next_pointer);
  if (!segment_.pointer.empty()) segment_.pointer.back().glides = false;
  const bool same = at_.pointer.present && event.position == at_.pointer.position && event.down == at_.pointer.down;
  if (!same || event.right_click) segment_.pointer.push_back(event);
}

void Player::release_pointer() {
  if (at_.pointer.down) point({.position = at_.pointer.position});
}

void Player::hand_over() {
  settle();
  segment_.changes.resize(at_.next_change);
  std::vector<PointerEvent>& events = segment_.pointer;
  const bool gliding = at_.next_pointer > 0 && events[at_.next_pointer - 1].glides;
  if (gliding && at_.next_pointer < events.size()) {
    // A shorter glide would round differently, so the part that was played is written out tick by tick.
    const PointerEvent from = events[at_.next_pointer - 1];
    const PointerEvent to = events[at_.next_pointer];
    events.resize(at_.next_pointer);
    for (std::int64_t tick = from.tick + 1; tick <= at_.tick; ++tick) {
      events.push_back({.tick = tick, .position = glide(from, to, tick), .down = from.down});
    }
    at_.next_pointer = events.size();
  }
  events.resize(at_.next_pointer);
  segment_.caption.clear();
}

void Player::describe(DrawList& list, bool overlays) {
  list.look = mode().staging.look;
  list.views.clear();
  list.legends.clear();
  list.soft_rows = 360;
  list.trails_only = !overlays;
  list.run = run_;
  list.tick = at_.tick;
  list.trail_clock = at_.trail_clock;
  list.trail_step = at_.trail_step;
  mode().describe(list);
  for (View& view : list.views) {
    view.camera.fitted = list.fitted;
    view.camera.previous_eye -= at_.eye_motion;
  }
  if (!overlays) return;
  overlays_.describe(mode(), list);
  for (std::size_t view = 0; view < list.views.size(); ++view) probes_[view].describe(list.look, list.views[view]);
}

void Player::measure(Readouts& readouts) {
  readouts.clear();
  mode().measure(readouts);
  for (int view = 0; view < mode().traits().views; ++view) probes_[view].measure(mode(), view, readouts);
}

std::uint64_t Player::state_hash() {
  StateHash hash;
  std::array<ParticleRecord, 1024> records;
  const std::size_t count = mode().particle_count();
  for (std::size_t first = 0; first < count; first += records.size()) {
    const std::span batch = std::span(records).first(std::min(records.size(), count - first));
    mode().read_particles(first, batch);
    for (const ParticleRecord& particle : batch) {
      hash.add(particle.position);
      hash.add(particle.velocity);
      hash.add(particle.age);
    }
  }
  std::vector<VortexRecord> vortices;
  mode().read_vortices(vortices);
  for (const VortexRecord& vortex : vortices) {
    hash.add(vortex.position);
    hash.add(vortex.speed);
  }
  if (const auto* streaked = dynamic_cast<const Streaked*>(&mode())) {
    for (const Streaklines::Point& point : streaked->streaklines().points()) hash.add({point.position, point.dye});
  }
  mode().read_fields([&](std::span<const float> values) {
    for (const float value : values) hash.add(value);
  });
  return hash.value();
}

Take Player::take() {
  settle();
  return {.segments = {played()}};
}

Segment Player::played() {
  Segment played = segment_;
  played.changes.resize(at_.next_change);
  // A glide needs the event that it is heading for.
  const bool gliding = at_.next_pointer > 0 && played.pointer[at_.next_pointer - 1].glides;
  played.pointer.resize(std::min(played.pointer.size(), at_.next_pointer + (gliding ? 1 : 0)));
  played.blend = played.fade = 1;
  played.made_by.clear();
  played.ticks = at_.tick;
  played.hash = state_hash();
  played.film_from = std::min(played.film_from, at_.tick);
  return played;
}

std::int64_t first_trail_tick(const Segment& segment, std::int64_t tick) {
  // Strokes depend on the mode's settings, which may change; the fading depends on render.trail alone.
  BoundMode bound(segment.scene);
  bool any_strokes = bound.mode().traits().flat_trails;
  std::vector<Animation> fading;
  for (const Animation& animation : bound.animations()) {
    if (animation.key == "render.trail") fading.push_back(animation);
    for (const Keyframe& keyframe : animation.keyframes) {
      animate({{animation.key, {keyframe}}}, 0, bound.params());
      any_strokes = any_strokes || bound.mode().traits().flat_trails;
    }
  }
  TrailEpochs epochs;
  std::size_t change = 0;
  for (std::int64_t at = 0; at < tick;) {
    for (; change < segment.changes.size() && segment.changes[change].tick <= at; ++change) {
      bound.params().set(segment.changes[change].setting.key, segment.changes[change].setting.value);
      any_strokes = any_strokes || bound.mode().traits().flat_trails;
    }
    animate(fading, seconds_at(++at), bound.params());
    epochs.advance(at, trail_fade_per_tick(bound.mode().staging.look.trail_seconds));
  }
  return any_strokes ? epochs.first_needed_tick() : tick;
}

}  // namespace whorl
