#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "scene/history.h"
#include "scene/player.h"
#include "window/messages.h"
#include "window/pacer.h"
#include "window/pointer_queue.h"
#include "window/run.h"

namespace whorl {

/// One tick, finished and ready to draw.
struct Snapshot {
  DrawList list;
  Readouts readouts;
  bool measured = false;
  /// The number of the film that this tick is recorded in, or 0. A film's last tick ends it, and has no frame.
  int film = 0;
  bool ends_film = false;

  void clear() {
    measured = ends_film = false;
    film = 0;
  }
};

/// All that the simulation hands to the window for one frame.
struct SnapshotBatch {
  /// In order. There are none if nothing has changed.
  Pool<Snapshot> snapshots;
  /// The parameters as they now stand.
  Scene scene;
  /// It holds ticks of a replay, and if that goes on, how far it is.
  bool replayed = false;
  std::optional<float> replay_progress;
  /// A seek is under way. Its snapshots are for laying trails, and the last picture should stay on screen.
  bool seeking = false;
  /// That seek has shown its moment, and only the long trails are still to come.
  bool filling_in = false;
  /// A tick has failed, and the run stands before it. The window should pause.
  bool halted = false;
  /// A run that could not even be shown as it was, for undo to bring back. The mode's defaults run in its place.
  std::optional<Run> set_aside;
  /// The pointer is following a track or the tour.
  bool scripted = false;
  /// The flow under the pointer, if that is being read.
  Readouts hovered;
  int ticks = 0;
  double tick_seconds = 0;
  std::vector<Message> messages;
};

/// A point of the stage in one of the views.
struct Hover {
  glm::vec2 point{0};
  int view = 0;
  friend bool operator==(const Hover&, const Hover&) = default;
};

/// A copy of a film's take while it is being recorded.
struct FilmSoFar {
  int number = 0;
  std::vector<Segment> segments;
  /// The Run::edition that the last segment copies.
  std::uint64_t edition = 0;
};

/// The Player behind the window: it takes live input, replays and seeks with progress, and keeps the segments of a
/// film. All of it runs on the simulation's thread.
class LivePlayer {
 public:
  /// With kResume, the segment's `ticks` are its Run::end, and it opens at a given tick.
  enum class Events { kReplay, kRealTime, kResume };

  struct Opening {
    Segment segment;
    Events events = Events::kRealTime;
    /// No run goes past this.
    std::optional<std::int64_t> last_tick;
    /// A film to carry on with.
    std::optional<FilmSoFar> film;
    std::int64_t resume_at = 0;
  };

  explicit LivePlayer(const Opening& opening);

  /// Starts to fill a batch; commands and advance() add to it.
  void begin(SnapshotBatch& batch);
  /// Up to that many ticks of live input, or a stretch of the replay. Then completes the batch.
  void advance(const Pacer::Due& due);

  /// After a tick or a change has failed: goes back to the last moment that can be shown, with the run kept.
  void recover();

  /// Begins a new segment. If that throws, the old one runs on.
  void load(Segment segment, Events events = Events::kRealTime, std::int64_t resume_at = 0);
  void set(const Setting& setting);
  void point(const PointerSample& sample);
  /// From now on each batch reads the flow there.
  void hover(std::optional<Hover> place) { hover_ = place; }
  /// Ends a track, the tour or a recorded future where the playhead is.
  void take_over();
  /// Shows that tick as soon as it can, with short trails, and then again with whole ones. It may be past the end.
  /// Trails that are on screen are built on, unless `afresh`.
  void seek(std::int64_t tick, bool afresh = false);
  /// Gives the segment other keyframes, and seeks the tick as they would have made it.
  void animate(std::vector<Animation> animations, std::int64_t tick);
  /// Ends a seek where it has got to, or with its trails short.
  void stop_seeking();
  /// Plays the segment again up to now, so that its trails can be drawn afresh.
  void redraw();
  /// Goes back to the run as it was before redraw(), if that is under way.
  void cancel_redraw();
  /// Draws only the last few ticks of a replay, which leaves its trails short.
  void hurry_replay();

  /// The film begins with the next tick.
  void start_film(int number);
  /// Nothing if the film has no length.
  std::optional<Take> end_film();
  void discard_film() { film_.reset(); }
  /// Adds to the copy what has been filmed since it was last updated.
  void update(FilmSoFar& copy) const;

  /// The same for the window's copy of the run.
  void update(Run& copy) const;
  /// A copy of the latest snapshot from which a replay gives this tick its whole trails and any motion blur, or null.
  [[nodiscard]] std::shared_ptr<const Player::Snapshot> snapshot_before_trails();

  [[nodiscard]] bool replaying() const { return replay_ || wanted_; }
  /// Every tick whose strokes can show now has been handed over.
  [[nodiscard]] bool trails_whole() const { return player_.first_trail_tick(player_.tick()) >= trails_from_; }
  [[nodiscard]] const History& history() const { return history_; }
  Player& player() { return player_; }

 private:
  struct Replay {
    /// A seek is a kSeek, and then, if that left the trails short, a kRest and a kFill.
    enum class Kind { kShown, kSeek, kRest, kFill };

    std::int64_t first_drawn = 0, last = 0, first = 0;
    Kind kind = Kind::kShown;
    Clock::time_point started = Clock::now();
  };
  struct Film {
    int number;
    std::vector<Segment> finished;
    std::int64_t from;
  };

  void follow_events(Events events, std::int64_t resume_at = 0);
  void replace(Player next);
  Snapshot& snapshot(bool new_tick, bool overlays = true);
  [[nodiscard]] Player player_near(Segment segment, std::int64_t tick);
  void step();
  void begin_seek(std::int64_t tick, Replay::Kind kind);
  void follow_seek();
  void replay_some();
  void end_replay();
  void cut_future();
  void play_live(const Pacer::Due& due);
  [[nodiscard]] std::optional<Segment> filmed_segment();

  History history_;
  Player player_;
  std::int64_t end_ = 0;
  std::uint64_t edition_;
  /// The first tick whose strokes the window has been given since its trails were cleared.
  std::int64_t trails_from_ = 0;
  /// A seek that has not begun.
  std::optional<std::int64_t> wanted_;
  std::int64_t last_tick_;
  SnapshotBatch* batch_ = nullptr;
  PointerQueue pointer_;
  std::optional<Hover> hover_;
  std::optional<Replay> replay_;
  /// The run that is being redrawn.
  std::optional<Player> set_aside_;
  std::optional<Film> film_;
  /// The tick of the last scripted event.
  std::int64_t scripted_until_ = -1;
  bool changed_ = true;
  bool pointer_is_new_ = true;
};

}  // namespace whorl
