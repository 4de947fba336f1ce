#pragma once

#include <deque>
#include <string>

#include "live/kept_modes.h"
#include "live/simulation.h"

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

  /// False, with a message, if a value is refused. Changes of one gesture are undone together. A parameter that has
  /// keyframes gets one at the playhead. The scene starts again on a new stage, and when the user's own words or
  /// picture are taken out, since a replay of the run would need them.
  bool set(std::span<const Setting> settings);
  bool set(std::string_view key, const Value& value) { return set(std::vector<Setting>{{std::string(key), value}}); }
  /// Gives a parameter these keyframes, or with none, takes its keyframes away. It pauses the run.
  bool set_keyframes(Animation animation);
  /// Adds a keyframe at the playhead with the present value, or removes the one that is there.
  void toggle_keyframe(const std::string& key);
  [[nodiscard]] bool has_keyframe_here(const std::string& key) const;
  /// Gives up what follows the playhead, which undo brings back. False if nothing does.
  bool erase_future();

  /// Whatever changes next can be undone by itself.
  void end_gesture() { in_gesture_ = false; }
  void undo();
  void redo();
  [[nodiscard]] bool can_undo() const { return !undo_.empty(); }

  void show_mode(const std::string& name);
  void show_preset(const std::string& name);
  void show_segment(Load load);
  /// Marks a preset that has just been saved or renamed as the present one, which highlights its tile.
  void set_preset_name(const std::string& name);
  /// From tick 0, with the present settings or with these.
  void restart() { restart_as(bound_.scene()); }
  void restart_as(Scene scene, const std::string& notice = "");
  void new_seed();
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

 protected:
  Editor(Executor& executor, const Scene& first, std::optional<std::int64_t> last_tick);

  void begin_frame();
  /// Takes up what the simulation did of its own accord.
  void follow(BatchReport& report);
  /// Shows a segment without adding to the undo list or the kept settings.
  void show_tour_stop(Segment segment);
  /// Pushes an undo step for a clip that is not being shown, so that the next undo opens it.
  void add_undo_step(Clip clip);

  Simulation simulation_;

 private:
  /// What undo goes back to. It has a clip if the step replaced that or rewrote its past.
  struct Step {
    ModeSettings settings;
    std::shared_ptr<const Clip> clip;
  };
  /// What the editor goes back to if a load fails.
  struct Fallback {
    ModeSettings settings;
    bool is_tour_stop = false;
  };

  [[nodiscard]] ModeSettings present() const { return {bound_.scene(), provenance_}; }
  [[nodiscard]] Step present_step(bool with_clip) const;
  void push_undo(Step step);
  void remember_for_undo(bool with_clip = true);
  void step_through(std::deque<Step>& from, std::deque<Step>& to);
  [[nodiscard]] bool takes_out_own_material(const BoundMode& edited) const;
  /// Restarts the run with these settings if they require that. False if they can be applied within the run instead.
  bool restart_for(std::span<const Setting> settings);
  bool change(std::string_view key, const Value& given);
  bool put_keyframe(const std::string& key, Value value);
  void rebind(BoundMode bound);
  void set_provenance(Provenance provenance);
  void load(Load load, Provenance provenance);
  void load_kept(ModeSettings settings);
  /// If kept settings fail, simpler ones are tried.
  void send_load(Load load, const ModeSettings& shown, bool is_kept);
  void fall_back_to(Fallback fallback);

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
  /// The clip whose future was last erased, which needs no second step of undo.
  std::uint64_t erased_revision_ = 0;
  /// The run has words or a picture that were taken out while it was being recorded.
  bool restart_after_film_ = false;
};

}  // namespace whorl
