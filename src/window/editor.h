#pragma once

#include <deque>
#include <map>
#include <string>
#include <utility>

#include "window/mode_settings.h"
#include "window/simulation.h"

namespace whorl {

/// The window's copy of the parameters. It passes changes on to the simulation, can undo and redo them, and keeps each
/// mode's settings while another is shown.
class Editor {
 public:
  static constexpr std::size_t kMostUndos = 200;

  Editor(Simulation& simulation, Messages& messages, const Scene& scene);

  /// An edit may replace its table and its mode. References to the old ones stay valid until begin_frame(), so a panel
  /// can finish drawing with them.
  [[nodiscard]] const BoundMode& bound() const { return bound_; }
  void begin_frame();
  /// The preset that the settings came from, or nothing.
  [[nodiscard]] const std::string& preset_name() const { return provenance_.preset; }

  /// What a control resets to: its value in that preset, or else the mode's default.
  [[nodiscard]] Value usual(const Param& row) const;

  /// A wrong value is refused with a message. Changes of one gesture are undone together. A parameter that has
  /// keyframes gets one at the playhead. The scene starts again on a new stage, and when the user's own words or
  /// picture are taken out, since a replay of the run would need them.
  void set(std::string_view key, const Value& value);
  void set(std::span<const Setting> settings);
  void apply(const Action& action) { set(action.settings); }
  /// Gives a parameter these keyframes, or with none, takes its keyframes away.
  void set_keyframes(Animation animation);
  /// Adds a keyframe at the playhead with the present value, or removes the one that is there.
  void toggle_keyframe(const std::string& key);
  [[nodiscard]] bool has_keyframe_here(const std::string& key) const;
  /// Whether keyframes have been edited since this was last asked.
  bool take_keyframe_edit() { return std::exchange(keyframes_edited_, false); }
  /// Call before live input. If the playhead is before the end, what follows is given up, and undo brings it back.
  bool branch();
  /// Makes a run that is not shown the next to be undone to.
  void put_behind(Run run);
  /// Whatever changes next can be undone by itself.
  void end_gesture() { in_gesture_ = false; }
  void undo();
  void redo();
  [[nodiscard]] bool can_undo() const { return !undo_.empty(); }

  void show_mode(const std::string& name);
  void show_preset(const std::string& name);
  /// Lights the tile of a preset that has just been saved or renamed.
  void call_it(const std::string& preset_name);
  void play(Segment segment, LivePlayer::Events events = LivePlayer::Events::kRealTime);
  /// Shows a segment without touching the undo list or the kept settings.
  void play_for_tour(Segment segment);
  /// From tick 0, with the present settings or with these.
  void restart() { restart_as(bound_.scene()); }
  void restart_as(Scene scene, const std::string& notice = "");
  void new_seed();

  /// Takes up the simulation's values, which a drag or a replay may have changed.
  void follow(const Scene& scene, bool by_user);

  /// Starts from an earlier launch's settings. What is too heavy to start with, or fails to load, is set aside with a
  /// message when its mode is shown, and does not count as an edit.
  void restore(std::map<std::string, ModeSettings> remembered);
  /// Every mode that has been restored or shown, the present one included.
  [[nodiscard]] std::map<std::string, ModeSettings> kept() const;
  /// Puts the modes that are not shown back to their defaults.
  void forget_kept();

 private:
  /// What the simulation has been asked to load, and has not yet answered for.
  enum class Loading { kNothing, kScene, kKeptSettings };

  /// What undo goes back to. It has a run if the step replaced that or rewrote its past.
  struct Step {
    ModeSettings settings;
    std::shared_ptr<const Run> run;
  };

  [[nodiscard]] ModeSettings present() const { return {bound_.scene(), provenance_}; }
  [[nodiscard]] Step present_step(bool with_run) const;
  void remember_for_undo(bool with_run = true);
  void step_through(std::deque<Step>& from, std::deque<Step>& to);
  [[nodiscard]] bool takes_out_own_material(const BoundMode& edited) const;
  /// False if these settings can be changes within the run.
  bool restart_for(std::span<const Setting> settings);
  void change(std::string_view key, const Value& given);
  void put_keyframe(const std::string& key, Value value);
  void resume(const Step& step);
  void rebind(BoundMode bound);
  void note(Provenance provenance);
  void load(Segment segment, Provenance provenance, LivePlayer::Events events = LivePlayer::Events::kRealTime);
  void load_kept(ModeSettings settings);
  /// False if there is nothing left to leave out.
  bool load_again_with_less();

  Simulation& simulation_;
  Messages& messages_;
  BoundMode bound_;
  std::vector<BoundMode> replaced_;
  Provenance provenance_;
  std::vector<Setting> preset_settings_;
  std::map<std::string, ModeSettings> kept_;
  /// What to say on first showing each mode.
  std::map<std::string, std::string> set_aside_;
  std::deque<Step> undo_, redo_;
  /// The run whose future was last given up.
  std::uint64_t branched_edition_ = 0;
  bool keyframes_edited_ = false;
  /// The run has words or a picture that were taken out while it was being recorded.
  bool restart_after_film_ = false;
  Loading loading_ = Loading::kNothing;
  bool in_gesture_ = false;
  /// The settings are a stop of the tour that the user has not touched.
  bool touring_ = false;
};

}  // namespace whorl
