#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/units.h"
#include "scene/scene.h"
#include "scene/workspace.h"
#include "sound/soundtrack.h"

namespace whorl {

/// Where one pointer is during the step that ends at `tick`. It stays there until its next event.
struct PointerEvent {
  std::int64_t tick = 0;
  glm::vec2 position{0};
  bool down = false;
  /// For this tick alone.
  bool right_click = false;
  /// It moves in a straight line from here to its next event, as in a pointer track.
  bool glides = false;
  /// It arrived without crossing the stage, as a finger does, or the mouse from a panel: no motion is felt.
  bool jumps = false;
  /// Which of the tick's pointers it moves: 0 is the mouse or the first finger.
  int pointer = 0;
  friend bool operator==(const PointerEvent&, const PointerEvent&) = default;
};

/// A parameter, the camera's included, changed after `tick` was reached and before the next step.
struct ChangeEvent {
  std::int64_t tick = 0;
  Setting setting;
  friend bool operator==(const ChangeEvent&, const ChangeEvent&) = default;
};

/// One run of a scene from tick 0, with all that happened to it.
struct Segment {
  /// As it was at tick 0.
  Scene scene;
  /// In rising order of tick, at most one for each pointer and tick.
  std::vector<PointerEvent> pointer;
  /// In the order in which they happened.
  std::vector<ChangeEvent> changes;
  /// In 3D, the camera through which the pointer was aimed from each of these ticks on, in rising order. So the
  /// picture's camera can be changed, and the drags stay as they were. Before the first, the pointer uses the
  /// picture's.
  std::vector<ChangeEvent> aims;
  Soundtrack sound;
  /// The tick reached. A plain scene has none.
  std::optional<std::int64_t> ticks;
  /// Player::state_hash() at that tick.
  std::optional<std::uint64_t> hash;
  /// The tick at which its film starts.
  std::int64_t film_from = 0;
  /// Shown over the picture, which then also cross-fades from the segment before: a stop of the tour.
  std::string caption;
  /// See Start::loop_ticks.
  std::int64_t loop_ticks = 0;
  /// For a frame of a film. `blend` is its time within the last tick, from 0 to 1. `fade` is this segment's weight in a
  /// cross-fade with the end of the segment before.
  float blend = 1, fade = 1;
  /// The version of Whorl that took the hash, if that was not this one.
  std::string made_by;
  friend bool operator==(const Segment&, const Segment&) = default;
};

/// What a scene file or a PNG holds. A plain scene is one segment to which nothing has happened.
///
/// A film plays the segments in turn, each from `film_from` to `ticks`, and a segment's first tick follows one tick
/// after the last one's end. A picture, a measurement and the window use the last segment.
struct Take {
  std::vector<Segment> segments;
  /// Only in a file that the window's Save wrote.
  std::optional<Workspace> workspace;

  [[nodiscard]] const Segment& last() const { return segments.back(); }
  Segment& last() { return segments.back(); }
  /// Its picture is a frame of a loop, which blends the ends of its last two segments.
  [[nodiscard]] bool is_cross_faded() const { return segments.size() > 1 && last().fade < 1; }
  friend bool operator==(const Take&, const Take&) = default;
};

/// The scene and its events, with nothing on where it ends or how it is shown.
inline Segment events_of(const Segment& whole) {
  return {.scene = whole.scene,
          .pointer = whole.pointer,
          .changes = whole.changes,
          .aims = whole.aims,
          .sound = whole.sound,
          .loop_ticks = whole.loop_ticks};
}

/// Of a list in order of tick: the first event that comes after this tick.
inline auto first_after(auto& events, std::int64_t tick) {
  return std::ranges::upper_bound(events, tick, {}, [](const auto& event) { return event.tick; });
}

/// The aim that holds after this tick: a row for each of the camera's keys. Empty before the first.
std::span<const ChangeEvent> aim_at(const Segment& segment, std::int64_t tick);
/// Records these parameters' camera as the aim from this tick on. Unless `always`, only if it differs from the last.
void add_aim(Segment& segment, std::int64_t tick, const ParamTable& params, bool always);

/// The segment's scene with all its changes made.
inline Scene final_scene(const Segment& segment) {
  Scene scene = segment.scene;
  for (const ChangeEvent& change : segment.changes) scene.settings.push_back(change.setting);
  return completed(scene);
}

/// The time for which a segment's parameters stay as they are, but for keyframes.
struct Interval {
  /// The index of the change that begins it. The first has none.
  std::optional<std::size_t> change;
  /// The ticks of that change and of the next. The last interval has no end.
  std::int64_t from = 0;
  std::optional<std::int64_t> to;

  /// Whether a picture at this tick or a later one can show it.
  [[nodiscard]] bool is_seen_from(std::int64_t tick) const { return !to || (*to >= tick && (*to > from || !change)); }
};

/// Visits each in turn, with the parameters as they are then.
void for_each_interval(const Segment& segment, FunctionRef<void(const BoundMode&, const Interval&)> visit);

inline Take take_of(Scene scene) { return {.segments = {{.scene = std::move(scene)}}}; }

}  // namespace whorl
