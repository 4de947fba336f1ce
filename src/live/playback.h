#pragma once

#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "live/messages.h"
#include "scene/history.h"
#include "scene/player.h"
#include "sound/ear.h"

namespace whorl {

/// What the timeline shows: a segment, and the playhead's place in it. It is all that is needed to come back there.
struct Clip {
  Segment segment;
  std::int64_t tick = 0;
  /// The latest tick that has been played. Between the playhead and here, the recorded events play again.
  std::int64_t end = 0;
  /// It differs whenever the segment has changed other than by gaining events at its end.
  std::uint64_t revision = 0;

  [[nodiscard]] bool has_future() const { return tick < end; }
};

/// A segment, and how it is to begin.
struct Load {
  enum class Start {
    /// From tick 0, with any events playing in real time.
    kRealTime,
    /// Replayed as fast as it can be, up to its `ticks`.
    kReplay,
    /// At `resume_at`, with its `ticks` as Clip::end.
    kResume,
  };

  Segment segment;
  Start start = Start::kRealTime;
  std::int64_t resume_at = 0;
  /// Its song goes on from the very tick that the run before it has reached.
  bool carries_song = false;

  // For a stop of the tour or of a show.
  /// Tick 0, if that has been simulated already.
  std::shared_ptr<const Player::Snapshot> ready;
  /// The run before it plays on under it for a while.
  bool cross_fades = false;
  /// Snapshots are kept, for seeking.
  bool keeps_past = true;

  static Load resuming(Clip clip) {
    clip.segment.ticks = clip.end;
    return {std::move(clip.segment), Start::kResume, clip.tick};
  }
};

/// An edit of a clip as a whole. The run is simulated again up to the playhead, unless only its look changes.
struct ClipEdit {
  std::function<void(Clip&)> change;
  /// The look that `change` holds throughout, if that is all that it does.
  std::optional<Setting> look;
  /// In a pause, flat trails are laid again in that look. Otherwise most of them take it on as they fade.
  bool paused = false;
};

/// What a seek does about flat trails.
enum class Trails {
  /// It builds on those on screen if it can. Otherwise it shows the moment with short ones, and then fills them in.
  kBuiltOn,
  /// The same, but those on screen are never kept.
  kAfresh,
  /// It shows nothing new until they are whole.
  kWhole,
};

/// What a Playback is doing. A seek is kSeeking, and then, if that left the trails short, kWaitingToFill and
/// kFillingTrails.
enum class Phase { kPlaying, kReplaying, kSeeking, kWaitingToFill, kFillingTrails };

/// Moves the playhead of one segment: in real time, through a replay, or to any tick by a restore and a replay.
class Playback {
 public:
  /// Called at each replayed tick whose strokes the picture needs. It returns whether there is room for another.
  using LayTrails = FunctionRef<bool()>;

  /// The history must outlive it. Throws InputError if the scene cannot start.
  Playback(History& history, Load load, std::int64_t last_tick);

  [[nodiscard]] Phase phase() const;
  /// From 0 to 1 through the present replay, seek or fill.
  [[nodiscard]] float progress() const;
  /// It plays, and no recorded event is still to come, so the pointer is the user's.
  [[nodiscard]] bool is_live() const;
  /// False for the replayed ticks that are too early to show in the picture at the replay's end.
  [[nodiscard]] bool draws_strokes() const;
  /// Every tick whose strokes can show now has been laid.
  [[nodiscard]] bool trails_whole() const { return player_.first_trail_tick(player_.tick()) >= trails_from_; }
  Player& player() { return player_; }
  /// Brings a copy up to date, at the cost of only the events that are new.
  void update(Clip& copy) const;
  /// A copy of the latest snapshot from which a replay gives this tick its whole trails and any motion blur, or null.
  [[nodiscard]] std::shared_ptr<const Player::Snapshot> snapshot_before_trails();

  /// `ear` may be null. It is heard only at the clip's end, since the past has its own sound.
  void step(Ear* ear = nullptr);
  /// Records a change that does not restart the scene.
  void set(const Setting& setting);
  /// Takes up an edit of the look without simulating. False, with nothing done, if it cannot.
  bool adopt_look(const ClipEdit& edit, const Segment& edited);
  /// Ends a track, the tour or a recorded future where the playhead is.
  void erase_future();

  /// The tick may be past the end.
  void seek(std::int64_t tick, Trails trails);
  /// Ends a seek where it has got to, or with its trails short.
  void stop_seeking();
  /// Replays the segment up to now, so that its trails can be drawn afresh.
  void redraw();
  /// Goes back to the run as it was before redraw(). False if no redraw is under way.
  bool cancel_redraw();
  /// Draws only the last few ticks of a replay, which leaves its trails short.
  void hurry();
  /// One piece of any phase but kPlaying, at this time on the host's clock. False if it only waited.
  bool advance_replay(double now, LayTrails lay_trails, std::vector<Message>& messages);

  /// After a tick or a change has failed: goes back to the last moment for which `show` does not throw, with the
  /// segment kept. False if there is none.
  bool recover(FunctionRef<void()> show, std::vector<Message>& messages);

 private:
  /// Ticks that are simulated as fast as they can be. Strokes are laid from `first_drawn` on.
  struct ReplayRange {
    std::int64_t first = 0, first_drawn = 0, last = 0;
  };
  struct Playing {
    /// The tick of the last recorded event that is still to be played.
    std::int64_t scripted_until = -1;
  };
  struct Replaying : ReplayRange {
    std::optional<Player> before_redraw;
  };
  struct Seeking : ReplayRange {
    double since = 0;
  };
  struct WaitingToFill {
    /// Nothing until the next piece, which knows the time.
    std::optional<double> since;
  };
  struct FillingTrails : ReplayRange {};

  [[nodiscard]] const ReplayRange* range() const;
  [[nodiscard]] ReplayRange* range() { return const_cast<ReplayRange*>(std::as_const(*this).range()); }
  [[nodiscard]] Player player_near(Segment segment, std::int64_t tick) const;
  void play_on();
  void end_at_playhead();
  void go_back_for_trails(std::int64_t from);
  void begin_seek(std::int64_t tick, double now, LayTrails lay_trails);
  void begin_fill(std::int64_t tick, LayTrails lay_trails);
  [[nodiscard]] std::int64_t playhead() const;
  void arrive(double now, std::vector<Message>& messages);

  History* history_;
  Player player_;
  /// In the order of Phase.
  std::variant<Playing, Replaying, Seeking, WaitingToFill, FillingTrails> phase_ = Playing();
  /// The target of the next seek, which begins once the present one has had time to show its picture.
  std::optional<std::int64_t> pending_seek_;
  bool seek_waits_for_trails_ = false;
  std::int64_t end_, last_tick_;
  /// The first tick whose strokes have been laid since the trails were cleared.
  std::int64_t trails_from_;
  /// Before this tick the state still shows some of an earlier look, so a snapshot would not match a replay.
  std::int64_t snapshots_from_ = 0;
  std::uint64_t revision_;
};

}  // namespace whorl
