#pragma once

#include <filesystem>

#include "live/editor.h"
#include "live/jobs.h"
#include "live/kept_runs.h"
#include "live/playlist.h"
#include "live/song_player.h"
#include "live/trends.h"
#include "scene/source.h"
#include "scene/tour.h"

namespace whorl {

struct LiveOptions {
  /// The run asks to quit on reaching this tick.
  std::optional<std::int64_t> last_tick;
  /// See Playlist.
  std::optional<std::int64_t> tour_stop_ticks;
  /// Empty for the default: Whorl in the user's Pictures folder.
  std::filesystem::path captures;
  /// Where runs are kept for the next launch, with the list of recent files. If it is empty, none are.
  std::filesystem::path state;
  bool tour_has_captions = true;
  /// The first scene is only there until the first stop is ready.
  bool opens_on_tour = false;
  /// If none of a show's scenes can start, the tour plays. Otherwise advance() throws.
  bool tour_stands_in = false;
  /// They must outlive the run. With none, nothing sounds or listens.
  SoundDevices* devices = nullptr;
};

/// What the host knows of the frame that is beginning. All times are in seconds.
struct HostFrame {
  double now = 0;
  /// From one of the display's frames to the next.
  double period = kTickSeconds;
  /// How long it will wait for a tick that is nearly done.
  double patience = 0;
  /// Fewer while each tick is drawn for a film, and none while the film's encoder is behind.
  int most_ticks = Pacer::kMostTicks;
};

/// A run that a user is watching and changing: all of a front end but its input and its drawing. The host calls
/// advance() once a frame, draws the ticks that it returns, and then advances the jobs.
class LiveRun : public Editor {
 public:
  virtual ~LiveRun() = default;
  /// If the scene cannot start, advance() throws why.
  LiveRun(Executor& executor, const Scene& first, const LiveOptions& options = {});

  /// Moves time on by a frame. Null if the picture needs no new tick, or that is late. It is valid until the next call.
  TickBatch* advance(const HostFrame& frame);
  /// Carries on without counting the time that has passed, as after being minimised.
  void skip_time_to(double now) { pacer_.skip_to(now); }
  /// For a host that stops calling advance(). The song waits until it starts again.
  void suspend() { song_player_.stop(); }

  /// For the program's end: lets go of the devices, and cancels the opening of a show's next scene.
  void stop_work() {
    suspend();
    stop_listening();
    playlist_.reset();
  }

  /// A press erases what follows the playhead.
  void point(const PointerEvent& event);
  /// Reads the flow there from now on; see hovered().
  void hover(std::optional<Hover> place);
  void step_once();
  /// Pauses, and moves the playhead.
  void seek(std::int64_t tick);
  void seek_by(std::int64_t ticks) { seek(clip().tick + ticks); }
  /// In a pause, lays the trails again, as for a picture whose size has changed.
  void redraw_paused_trails();
  /// Lays the trails again, paused or not, after the picture has lost them.
  void redraw_trails();
  void set_touring(bool on);
  /// Plays these sources in turn for ever, with nobody to watch over it. See Playlist.
  void start_show(std::vector<std::string> sources);
  /// Once the scene has started, it is paused at a moment that shows it well.
  void start_paused() { starts_paused_ = true; }

  /// Opens what `whorl SOURCE` would. It is read on the executor, and errors become messages.
  void open(const std::string& source);
  /// The scene moves to it from its start. See Editor::set_song.
  void play_song(const std::shared_ptr<const Song>& song);
  /// The scene moves to that input from now on, in place of any song. Only the user may ask for this. Errors become
  /// messages.
  void listen(const std::string& input);
  void stop_listening();
  void toggle_listening() { listening() ? stop_listening() : listen(chosen_input); }

  /// Shows the last segment: replayed to its end, or playing in real time. Undo steps back through the others. A run
  /// that was saved is shown as it was left, and paused.
  void show_source(const Source& source, bool replay);
  /// For a source whose scene is already shown: its notes, its foreign files and its name.
  void take_up(const Source& source);
  /// Writes the clip and the workspace to that file, which becomes the document's. Errors become messages.
  void save_as(const std::filesystem::path& file);
  /// Calls `use` in a later frame with a link to the scene or, after a drag or in a pause, to the take up to the
  /// playhead. Errors become messages.
  void make_link(std::function<void(const std::string&)> use);
  /// The clip as a take with no hash, and how the window stands.
  [[nodiscard]] Take unhashed_take() const;
  [[nodiscard]] Workspace workspace() const;
  /// It differs from what its document's file holds, other than by having played on.
  [[nodiscard]] bool has_unsaved_changes() const;
  /// The mode, and the document's name with a dot if it has unsaved changes.
  [[nodiscard]] std::string title() const;

  /// Runs `work` on the executor, and then what that returns on the host's thread. What it throws becomes a message.
  /// Quitting cancels it, unless `quit_waits`.
  void run_task(std::string doing, std::function<std::function<void()>()> work, bool quit_waits = false);

  /// How far the picture stands from the tick before to the last one, in (0, 1].
  [[nodiscard]] float blend() const { return filming() ? 1 : pacer_.blend(); }
  [[nodiscard]] Phase phase() const { return phase_; }
  /// A seek is laying trails, and the last picture should stay on screen.
  [[nodiscard]] bool seeking() const { return phase_ == Phase::kSeeking || phase_ == Phase::kFillingTrails; }
  /// From 0 to 1, in every phase but kPlaying.
  [[nodiscard]] std::optional<float> replay_progress() const;
  /// The scene that was last asked for is the one in the batches.
  [[nodiscard]] bool loaded() const { return simulation_.loaded(); }
  /// Nothing will change until the user acts.
  [[nodiscard]] bool at_rest() const;
  [[nodiscard]] bool filming() const { return simulation_.filming(); }
  [[nodiscard]] double filmed_seconds() const { return seconds_at(simulation_.filmed_ticks()); }
  /// It plays the tour or a show, and whether that is a show.
  [[nodiscard]] bool touring() const { return playlist_.has_value(); }
  [[nodiscard]] bool unattended() const { return unattended_; }
  /// Null until the first stop is ready.
  [[nodiscard]] const Segment* tour_stop() const { return tour_stop_ ? &*tour_stop_ : nullptr; }
  [[nodiscard]] bool listening() const { return listening_ != nullptr; }
  /// See SoundDevices.
  [[nodiscard]] std::vector<std::string> inputs() const;
  /// For meters: the channels at the playhead, or what is heard in a pause.
  [[nodiscard]] Sound sound_now() const;
  [[nodiscard]] const Trends& trends() const { return trends_; }
  [[nodiscard]] const Readouts& hovered() const { return hovered_; }
  /// A running mean of what a tick costs.
  [[nodiscard]] double tick_seconds() const { return tick_seconds_; }
  [[nodiscard]] const std::filesystem::path& capture_folder() const { return options_.captures; }
  [[nodiscard]] Executor& executor() const { return executor_; }

  /// Files that an opened scene named but did not come with. The user is asked whether what is saved may hold them.
  std::vector<FileRef> foreign_files;
  /// What toggle_listening() listens to.
  std::string chosen_input;
  KeptRuns kept_runs;
  Jobs jobs;
  Quit quit;

 private:
  void before_leaving_document() override { kept_runs.set_aside(*this); }
  [[nodiscard]] bool runs_freely(const HostFrame& frame) const;
  [[nodiscard]] bool loops() const;
  Pacer::Due due(const HostFrame& frame, double tick_cost);
  void start_batch(const HostFrame& frame, double tick_cost);
  void take_in(TickBatch& batch);

  // In touring.cpp.
  void play_list(std::vector<std::string> sources);
  [[nodiscard]] bool stop_is_over(double now) const;
  void advance_tour(double now);

  // In hearing.cpp.
  /// Returns the speed that keeps the scene in step with the song.
  double follow_song();
  void open_song(const std::filesystem::path& file);
  /// Looks among the recent files for a song that a take names, and says so if it is not there.
  void find_song(Segment& segment);

  /// Shows a replay's progress, with a button to skip it. Skipping starts these settings from tick 0.
  void offer_to_skip_replay(Scene settings);
  void watch_for_long_waits();

  Executor& executor_;
  LiveOptions options_;
  Pacer pacer_;
  Phase phase_ = Phase::kPlaying;
  float progress_ = 0;
  double tick_seconds_ = 0;
  /// It follows a change of mode when the first batch arrives, or has taken a second. Empty at first.
  std::string shown_mode_;
  Trends trends_;
  Readouts hovered_;
  std::bitset<kMostPointers> pressed_;
  bool starts_paused_ = false;
  std::optional<Playlist> playlist_;
  std::optional<Segment> tour_stop_;
  double stop_began_ = 0;
  bool unattended_ = false, stop_failed_ = false;

  SongPlayer song_player_{options_.devices};
  std::unique_ptr<SoundDevices::Listening> listening_;
};

}  // namespace whorl
