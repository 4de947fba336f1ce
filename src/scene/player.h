#pragma once

#include <cstdint>
#include <optional>

#include "core/draw_list.h"
#include "core/readouts.h"
#include "scene/overlays.h"
#include "scene/probe.h"
#include "scene/take.h"
#include "scene/trail_past.h"

namespace whorl {

/// How far a segment has been played.
struct Playhead {
  std::int64_t tick = 0;
  /// The first events that are still to come.
  std::size_t next_change = 0, next_pointer = 0;
  Pointers pointers;
  /// For each pointer, the index of the last of its events that has been played.
  std::array<std::optional<std::size_t>, kMostPointers> last_event;
  /// In 3D: two fingers have been down together, and not all have been lifted since. The mode then sees no pointer.
  bool pinching = false;
  /// See DrawList.
  double trail_clock = 0, trail_step = 0;
  /// How far keyframes or fingers moved the eye in the last tick.
  glm::vec3 eye_motion{0};
};

/// The camera after two fingers have moved: their midpoint orbits it, and their distance apart zooms it.
std::vector<Setting> pinched_camera(const BoundMode& bound, const Pointer& first, const Pointer& second);

/// Whether the parameter only styles the picture of a state, so that a snapshot serves any value of it.
inline bool is_style(const Param::Info& info) {
  return info.effect != Param::Effect::kSimulation && !info.has_past && !info.restarts && info.list.empty();
}

/// Runs one segment in fixed ticks. Live input is added to the segment and then played from it like any other event, so
/// a replay takes the same path and gives the same bits.
class Player {
 public:
  /// Starts at tick 0. Throws InputError if the scene cannot start.
  explicit Player(Segment segment);
  explicit Player(Scene scene) : Player(Segment{.scene = std::move(scene)}) {}

  /// Applies the changes made at this tick, and simulates the next.
  void step();
  void run_to(std::int64_t tick);
  /// Applies the changes made at this tick without moving on. A still picture and a take's hash are taken after this. A
  /// film's frame is taken before it, as the window showed it.
  void settle();

  /// One moment of a run: the mode, and how far its events have been played.
  struct Snapshot {
    std::any mode;
    Playhead playhead;
    std::array<Probe, 2> probes;
  };
  [[nodiscard]] Snapshot save() const { return {mode().save(), at_, probes_}; }
  /// Starts from a snapshot, which may be of any segment that had the same past as this one, in any style.
  Player(Segment segment, const Snapshot& snapshot);
  /// Goes to a moment of this segment, from which its events play again. Flat trails start anew.
  void restore(const Snapshot& snapshot);
  /// After a step or a change has failed, and may have left the state half made: builds the state again as it was at
  /// that tick, before its changes, from a snapshot or from the start. The picture's trails carry on.
  void rebuild(std::int64_t tick, const Snapshot* from);
  /// Takes the changes that are still to be applied at this tick out of the segment, and returns them.
  std::vector<ChangeEvent> drop_changes();
  /// The next picture starts with no flat trails.
  void clear_trails();

  /// Changes a parameter now, and records that. One that restarts begins a new segment. Throws InputError, having
  /// changed nothing.
  void set(std::string_view key, const Value& value);
  /// Takes the scene, changes and aims of `edited`, which is this segment with one look held throughout, and shows that
  /// look now. Throws InputError, having changed nothing.
  void adopt_look(const Setting& look, Segment edited);
  /// Where one pointer is in the next step; the event's own tick is ignored. Recorded only if it differs. The first
  /// call before a step drops all pointer events that were still to come.
  void point(PointerEvent event);
  /// What a microphone gives for the next step. It drops any sound that was still to come.
  void hear(const Sound& sound) { segment_.sound.put(at_.tick + 1, sound); }

  /// Lets go of every pointer that a replay or a track left down.
  void release_pointer();
  /// Forgets the events that are still to come, so that live input can follow a replay. A song goes on.
  void hand_over();

  /// Call before changing a segment's camera. It gives an aim to each drag and probe, up to `end`, that has none, as
  /// those of a pointer track or of an earlier format do not.
  static void fix_aims(Segment& segment, std::int64_t end);

  /// Fills the list with this tick's picture. `overlays` can be left out for a list that only lays trails.
  void describe(DrawList& list, bool overlays = true);
  void measure(Readouts& readouts);
  /// Of every particle's and vortex's state, and of any dye.
  [[nodiscard]] std::uint64_t state_hash();
  /// All that has been played, with the tick reached and the state hash.
  [[nodiscard]] Take take();
  /// The same without the changes at this tick that have not been applied, as a film's frame shows it.
  [[nodiscard]] Segment played();
  [[nodiscard]] std::int64_t first_trail_tick(std::int64_t tick) const {
    return whorl::first_trail_tick(segment_, tick);
  }

  [[nodiscard]] std::int64_t tick() const { return at_.tick; }
  [[nodiscard]] Mode& mode() const { return bound_.mode(); }
  [[nodiscard]] const BoundMode& bound() const { return bound_; }
  [[nodiscard]] const Segment& segment() const { return segment_; }
  /// A step or a change has failed part way. Until rebuild(), the state must not be used.
  [[nodiscard]] bool broken() const { return broken_; }
  /// Differs between any two runs from tick 0 in this process.
  [[nodiscard]] std::uint64_t run() const { return run_; }

 private:
  /// A player that only moves the pointers and the camera.
  struct Unsimulated {};
  Player(Segment segment, Unsimulated /*tag*/) : segment_(std::move(segment)), bound_(segment_.scene), run_(0) {}

  void start();
  void restyle();
  void through_aim(std::span<const ChangeEvent> aim, FunctionRef<void()> action);
  void apply(const Setting& setting);
  void place_probes();
  [[nodiscard]] bool pressed() const;
  void move_pointers(std::int64_t tick);
  /// The index of the event that this pointer is gliding toward, if it is.
  std::optional<std::size_t> glide_target(int pointer);
  void drop_future_pointer_events();
  /// True if a keyframe has changed a parameter.
  bool animate_and_pinch();

  Segment segment_;
  BoundMode bound_;
  std::uint64_t run_;
  bool broken_ = false;
  Playhead at_;
  /// How far the search for each pointer's next event has come, so that a long track is searched only once.
  std::array<std::size_t, kMostPointers> searched_{};
  /// The pointer events after the playhead are live input for the next step.
  bool has_live_input_ = false;
  /// One for each view.
  std::array<Probe, 2> probes_;
  Overlays overlays_;
};

}  // namespace whorl
