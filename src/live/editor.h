#pragma once

#include <deque>
#include <filesystem>
#include <string>

#include "live/kept_modes.h"
#include "live/simulation.h"
#include "scene/edits.h"

namespace whorl {

/// How the run moves through time.
struct Transport {
  bool paused = false;
  bool slow = false;
  int single_steps = 0;
  /// The ticks at which a film of the timeline starts and ends.
  std::optional<std::int64_t> in, out;

  /// Sets the in or the out point, and clears the other if it is now on the wrong side.
  void mark(bool is_in, std::int64_t tick) {
    (is_in ? in : out) = std::max<std::int64_t>(tick, is_in ? 0 : 1);
    if (in && out && in >= out) (is_in ? out : in).reset();
  }
};

/// The piece of work that a clip belongs to. A preset, another mode or an opened file begins another.
struct Document {
  /// Where it was opened from or saved to, or empty.
  std::filesystem::path file;
  /// Its time stamp, if Save wrote it and this clip has all that it holds. Otherwise it is empty.
  std::string stamp;
  /// What was last opened or saved. The version is Editor::version().
  std::optional<std::uint64_t> saved_version;
  Workspace saved;
  /// It has been edited as a whole, or resumed, which is more than playing with it.
  bool worked_on = false;

  /// Empty if there is no such file.
  static std::string stamp_of(const std::filesystem::path& path) {
    std::error_code missing;
    const auto written = std::filesystem::last_write_time(path, missing);
    return missing ? "" : std::to_string(static_cast<std::int64_t>(written.time_since_epoch().count()));
  }
  /// Save may write over the file without asking, since nothing else has written to it.
  [[nodiscard]] bool owns_file() const { return !stamp.empty() && stamp == stamp_of(file); }
};

/// The half of a LiveRun that edits. It has its own copy of the parameters, so that a control answers at once however
/// slow a tick is. It sends each edit to the simulation, takes it back if that fails, and can undo and redo.
class Editor {
 public:
  static constexpr std::size_t kMostUndos = 200;

  /// An edit may replace its table and its mode. References to the old ones stay valid until the next frame, so a panel
  /// can finish drawing with them.
  [[nodiscard]] const BoundMode& bound() const { return bound_; }
  [[nodiscard]] const Clip& clip() const { return simulation_.clip(); }
  /// The preset that the settings came from, or nothing.
  [[nodiscard]] const std::string& preset_name() const { return provenance_.preset; }
  /// What a control resets to: its value in that preset, or else the mode's default.
  [[nodiscard]] Value reset_value(const Param& row) const;

  /// False, with a message, if a value is refused. Changes of one gesture are undone together.
  ///
  /// A look holds for the whole clip, and so does physics while edits_whole_clip(). Other physics, and anything while
  /// filming, is a change at the playhead. A parameter that has keyframes gets one there.
  bool set(std::span<const Setting> settings);
  bool set(std::string_view key, const Value& value) { return set(std::vector<Setting>{{std::string(key), value}}); }
  /// Gives a parameter these keyframes, or with none, takes its keyframes away. It pauses the run.
  bool set_keyframes(Animation animation);
  /// Makes a parameter follow a channel, or with no keyframes, stop. Physics that is playing at its end starts afresh,
  /// and the song goes on.
  bool set_follow(Animation animation);
  /// Null takes the song away. A clip that is being edited keeps its drags, and any other starts afresh.
  void set_song(const std::shared_ptr<const Song>& song);
  /// Adds a keyframe at the playhead with the present value, or removes the one that is there.
  void toggle_keyframe(const std::string& key);
  [[nodiscard]] bool has_keyframe_here(const std::string& key) const;
  /// Each edits the clip as scene/edits.h says.
  void remove_mark(const Mark& mark);
  void move_mark(const Mark& mark, std::int64_t tick);
  void apply_from_start(const Mark& mark);
  /// The run is paused, looping or in its past.
  [[nodiscard]] bool edits_whole_clip() const;
  /// Makes the last edit, which was of the whole clip's physics, a change at the playhead. That is quick to simulate.
  void change_from_playhead_instead();
  [[nodiscard]] bool can_change_from_playhead() const { return from_playhead_version_ == version_; }
  /// Gives up what follows the playhead, which undo brings back. False if nothing does.
  bool erase_future();

  /// Whatever changes next can be undone by itself.
  void end_gesture() { in_gesture_ = false; }
  void undo();
  void redo();
  [[nodiscard]] bool can_undo() const { return !undo_.empty(); }

  [[nodiscard]] const std::shared_ptr<Document>& document() const { return document_; }
  /// It differs after any edit, and is the same again once that is undone. It is 0 until the first.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  /// In a pause, a scene with no recording is shown once it has developed.
  void show_mode(const std::string& name);
  void show_preset(const std::string& name);
  void show_segment(Load load);
  /// Marks a preset that has just been saved or renamed as the present one, which highlights its tile.
  void set_preset_name(const std::string& name);
  /// From tick 0 with the present settings, and from the song's start.
  void restart();
  /// Does what one of the mode's buttons offers.
  void act(const Action& action);
  /// From tick 0 with these settings, while any song goes on.
  void restart_as(Scene scene, const std::string& notice = "");
  /// The clip keeps its drags while edits_whole_clip().
  void new_seed();
  /// Starts afresh, with the song at the moment that the playhead has been sent to.
  void restart_at_playhead();
  /// Starts this in place of the run that was last asked for, with no step of undo between them.
  void start_instead(Scene scene) { load({{.scene = std::move(scene)}}, provenance_); }
  /// Every mode back to its defaults, which is then what the next launch remembers.
  void reset_every_mode();

  /// Starts from an earlier launch's settings.
  void restore(std::map<std::string, ModeSettings> remembered);
  /// Those of every mode that has been restored or shown, the present one included.
  [[nodiscard]] std::map<std::string, ModeSettings> settings_by_mode() const;

  /// For jobs, which ask the player for a take or a copy of its state.
  Simulation& simulation() { return simulation_; }

  Messages messages;
  Transport transport;
  CaptureSettings capture_settings;

 protected:
  ~Editor() = default;
  /// Called while the clip is still that of the document.
  virtual void before_leaving_document() = 0;

  Editor(Executor& executor, const Scene& first, std::optional<std::int64_t> last_tick);

  void begin_frame();
  /// Takes up what the simulation did of its own accord.
  void follow(BatchReport& report);
  /// Erases the future, if there is one, and begins a step of undo.
  void begin_drag();
  /// Shows a segment without adding to the undo list or the kept settings.
  void show_tour_stop(Load load);
  /// Pushes an undo step for a clip that is not being shown, so that the next undo opens it.
  void add_undo_step(Clip clip);

  Simulation simulation_;

 private:
  /// How much a step of undo takes back.
  enum class Scope {
    /// Some looks, and the run goes on.
    kLooks,
    /// Events or physics. The playhead stays while edits_whole_clip(), and otherwise goes back to where it was.
    kClip,
    /// The clip with its length and its playhead.
    kRun,
  };
  /// What undo goes back to.
  struct Step {
    ModeSettings settings;
    Clip clip;
    Scope scope = Scope::kRun;
    std::vector<Setting> looks;
    std::shared_ptr<Document> document;
    std::uint64_t version = 0;
    std::optional<std::int64_t> in, out;
    CaptureSettings capture;
  };
  /// What the editor goes back to if a load fails.
  struct Fallback {
    ModeSettings settings;
    bool is_tour_stop = false;
    std::shared_ptr<Document> document;
  };

  [[nodiscard]] ModeSettings present() const { return {bound_.scene(), provenance_}; }

  // In changes.cpp.
  [[nodiscard]] bool takes_out_own_material(const BoundMode& edited) const;
  /// True if the settings have restarted the run, so that nothing of them is left to apply.
  bool restage_or_restart(std::span<const Setting> settings);
  bool change(std::string_view key, const Value& given);
  void change_whole_clip(const Param& row, const Value& value, const Simulation::Then& then);
  bool put_keyframe(const std::string& key, Value value);
  /// As one step of undo. The run is simulated again.
  void rewrite(std::function<void(Clip&)> change);
  void edit_mark(std::function<void(Segment&)> change);

  // In undo.cpp.
  [[nodiscard]] Step present_step(Scope scope) const;
  void push_undo(Step step);
  /// Call before an edit. The first begins a step of undo. The second does so only once in a gesture.
  void remember_for_undo(Scope scope = Scope::kRun);
  Step& remember_gesture(Scope scope);
  void step_through(std::deque<Step>& from, std::deque<Step>& to);
  void perform_undo_in_film(const ModeSettings& settings);

  /// Remembers the run for undo, and begins another document.
  void leave_document();
  [[nodiscard]] Load developed(Load load, const std::string& preset) const;
  /// Gives a new run the present song: from the playhead while that plays, and from the same place in a pause.
  void carry_song(Load& load) const;
  void rebind(BoundMode bound);
  void set_provenance(Provenance provenance);
  void load(Load load, Provenance provenance);
  void load_kept(ModeSettings settings);
  /// If kept settings fail, simpler ones are tried.
  void send_load(Load load, const ModeSettings& shown, bool is_kept);
  void fall_back_to(Fallback fallback);

  static constexpr const char* kStartsAfresh =
      "The scene starts again, so that nothing you save holds what you took out. Ctrl+Z brings it back.";

  BoundMode bound_;
  std::vector<BoundMode> old_bindings_;
  Provenance provenance_;
  std::vector<Setting> preset_settings_;
  /// The settings are a stop of the tour that the user has not touched.
  bool is_tour_stop_ = false;
  KeptModes kept_;
  /// One for each load that has no outcome yet.
  std::deque<Fallback> fallbacks_;
  std::deque<Step> undo_, redo_;
  bool in_gesture_ = false;
  std::shared_ptr<Document> document_ = std::make_shared<Document>();
  /// From leave_document() until the load that follows, which may fail.
  std::shared_ptr<Document> document_left_;
  std::uint64_t version_ = 0, versions_ = 0;
  /// The version at which change_from_playhead_instead() may be called.
  std::optional<std::uint64_t> from_playhead_version_;
  /// The clip whose future was last erased, which needs no second step of undo.
  std::optional<std::uint64_t> erased_revision_;
  /// The run has words or a picture that were taken out while it was being recorded.
  bool restart_after_film_ = false;
};

}  // namespace whorl
