#include "live/editor.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "core/error.h"
#include "modes/registry.h"
#include "scene/own_material.h"
#include "scene/presets.h"
#include "scene/restaging.h"
#include "scene/saved_material.h"
#include "scene/shared_formula.h"
#include "scene/used_files.h"

namespace whorl {
namespace {

constexpr const char* kStartsAfresh =
    "The scene starts again, so that nothing you save holds what you took out. Ctrl+Z brings it back.";

Provenance as_replacement(const Scene& scene) { return {.preset = preset_matching(scene), .replaced = true}; }

auto at_tick(std::int64_t tick) {
  return [tick](const Keyframe& keyframe) { return std::llround(keyframe.seconds * kTicksPerSecond) == tick; };
}

}  // namespace

Editor::Editor(Executor& executor, const Scene& first, std::optional<std::int64_t> last_tick)
    : simulation_(executor, messages, first, last_tick), bound_(first) {
  set_provenance({.preset = preset_matching(first)});
}

void Editor::rebind(BoundMode bound) { old_bindings_.push_back(std::exchange(bound_, std::move(bound))); }

void Editor::begin_frame() {
  old_bindings_.clear();
  if (restart_after_film_ && !simulation_.filming()) restart_as(bound_.scene(), kStartsAfresh);
}

void Editor::follow(BatchReport& report) {
  if (report.set_aside) add_undo_step(std::move(*report.set_aside));
  if (report.defaults_stand_in) fall_back_to({{report.scene, {.preset = report.scene.mode}}});
  if (!report.by_pointer.empty() && simulation_.loaded()) {
    if (!std::exchange(in_gesture_, true)) remember_for_undo(false);
    for (const Setting& setting : report.by_pointer) provenance_.edited.insert(setting.key);
  }
  // While an edit is on its way, or a seek, the simulation's values are not the ones to show.
  if (!simulation_.caught_up() || report.phase == Phase::kSeeking || report.phase == Phase::kFillingTrails) return;
  // Keyframes change their values in every frame, and setting those is cheaper than binding a new mode.
  for (const Setting& setting : report.scene.settings) {
    if (animation_of(bound_.animations(), setting.key) && report.scene.mode == bound_.name())
      bound_.params().set(setting.key, setting.value);
  }
  if (report.scene != bound_.scene()) rebind(BoundMode(report.scene));
}

void Editor::set_provenance(Provenance provenance) {
  preset_settings_.clear();
  try {
    if (!provenance.preset.empty()) preset_settings_ = preset(provenance.preset).settings;
  } catch (const InputError&) {
    // The user's own preset has since been removed or damaged.
    provenance.preset.clear();
  }
  provenance_ = std::move(provenance);
}

void Editor::set_preset_name(const std::string& name) {
  set_provenance({name, provenance_.replaced, provenance_.edited});
}

Value Editor::reset_value(const Param& row) const {
  const auto found = std::ranges::find(preset_settings_, row.info().key, &Setting::key);
  return found == preset_settings_.end() ? row.initial() : found->value;
}

// Changes within a run

bool Editor::set(std::span<const Setting> settings) {
  bool restarted = false;
  if (!messages.attempt([&] { restarted = restart_for(settings); }) || restarted) return restarted;
  bool accepted = true;
  for (const Setting& setting : settings) accepted = change(setting.key, setting.value) && accepted;
  return accepted;
}

bool Editor::change(std::string_view key, const Value& given) {
  bool accepted = true;
  const auto apply = [&] {
    const Param& row = bound_.params().at(key);
    const Value value = row.checked(given);
    if (row.exists() && value == row.get()) {
      // Picking in the browser a file that an opened scene named means that it may be saved with the scene.
      if (row.info().kind == Param::Kind::kPath && !std::get<FileRef>(value).is_foreign())
        std::get<FileRef>(row.get()).choose();
      return;
    }
    if (animation_of(bound_.animations(), row.info().key)) {
      accepted = put_keyframe(row.info().key, value);
      return;
    }
    if (!row.info().restarts) erase_future();
    if (!std::exchange(in_gesture_, true)) remember_for_undo(row.info().restarts);
    is_tour_stop_ = false;
    const bool first_edit = provenance_.edited.insert(row.info().key).second;
    const bool had_axes = bound_.mode().traits().formula;
    const Setting setting = bound_.params().set(key, value);
    const auto note_outcome = [this, first_edit, name = setting.key,
                               loads = simulation_.loads()](CommandOutcome outcome) {
      if (simulation_.loads() != loads) return;
      if (outcome == CommandOutcome::kDone) provenance_.edited.insert(name);
      if (outcome == CommandOutcome::kFailed && first_edit) provenance_.edited.erase(name);
    };
    simulation_.tell([setting](LivePlayer& live) { live.set(setting); }, Simulation::Order::kInTurn, {}, note_outcome);
    // A pin is in a formula's coordinates or in the stage's, and means nothing in the other.
    if (bound_.mode().traits().formula != had_axes) change("probe.pinned", false);
  };
  return messages.attempt(apply) && accepted;
}

bool Editor::takes_out_own_material(const BoundMode& edited) const {
  const bool built_in = is_built_in(provenance_.preset);
  return erases_own_material(bound_.params(), edited.params(),
                             built_in ? preset_settings_ : std::span<const Setting>());
}

bool Editor::restart_for(std::span<const Setting> settings) {
  const auto is_tuning = [&](const Setting& setting) {
    const Param::Kind kind = bound_.params().at(setting.key).info().kind;
    return (kind == Param::Kind::kNumber || kind == Param::Kind::kVector) && !is_stage_side(setting.key);
  };
  if (std::ranges::all_of(settings, is_tuning)) return false;
  BoundMode edited(bound_.scene());
  for (const Setting& setting : settings) edited.params().set(setting.key, setting.value);
  Scene scene = edited.scene();
  if (const glm::vec2 stage = edited.mode().staging.stage; stage != bound_.mode().staging.stage) {
    for (const char* side : {"stage.width", "stage.height"})
      scene.settings.push_back({side, bound_.params().at(side).get()});
    scene = on_stage({.scene = scene}, stage).scene;
  } else if (!takes_out_own_material(edited)) {
    return false;
  } else if (simulation_.filming()) {
    restart_after_film_ = true;
    return false;
  } else if (clip().end > 0) {
    messages.say(kStartsAfresh);
  }
  Provenance provenance = provenance_;
  for (const Setting& changed : changes_between(bound_.scene(), scene)) provenance.edited.insert(changed.key);
  if (scene.animations != bound_.animations()) provenance.edited.insert("keyframes");
  // Undoing a restart needs the clip, which the undo step from earlier in this gesture may lack.
  if (!std::exchange(in_gesture_, true) || undo_.empty() || !undo_.back().clip) remember_for_undo();
  load({{.scene = std::move(scene)}}, std::move(provenance));
  return true;
}

bool Editor::erase_future() {
  if (!simulation_.loaded() || !clip().has_future()) return false;
  if (std::exchange(erased_revision_, clip().revision) != clip().revision) {
    remember_for_undo();
    messages.say("What followed this moment is gone. Ctrl+Z brings it back.");
  }
  in_gesture_ = true;
  simulation_.tell([](LivePlayer& live) { live.playback().erase_future(); });
  return true;
}

// Keyframes. An edit of them rewrites the past, so the run is simulated again up to the playhead.

bool Editor::set_keyframes(Animation animation) {
  return messages.attempt([&] {
    if (simulation_.filming()) throw InputError("", "Stop recording first: a keyframe changes what has been recorded.");
    if (!simulation_.loaded()) return;
    Scene scene = bound_.scene();
    const std::string key = animation.key;
    auto place = std::ranges::find(scene.animations, key, &Animation::key);
    if (place != scene.animations.end()) place = scene.animations.erase(place);
    if (!animation.keyframes.empty()) scene.animations.insert(place, std::move(animation));
    BoundMode edited(scene);
    if (edited.animations() == bound_.animations()) return;
    animate(edited.animations(), seconds_at(clip().tick), edited.params());
    if (!std::exchange(in_gesture_, true)) remember_for_undo();
    rebind(std::move(edited));
    is_tour_stop_ = false;
    transport.paused = true;
    provenance_.edited.insert({key, "keyframes"});
    simulation_.animate(bound_.animations());
  });
}

bool Editor::put_keyframe(const std::string& key, Value value) {
  const Animation* old = animation_of(bound_.animations(), key);
  Animation animation = old ? *old : Animation{key};
  std::erase_if(animation.keyframes, at_tick(clip().tick));
  animation.put({seconds_at(clip().tick), std::move(value)});
  return set_keyframes(std::move(animation));
}

bool Editor::has_keyframe_here(const std::string& key) const {
  const Animation* animation = animation_of(bound_.animations(), key);
  return animation != nullptr && std::ranges::any_of(animation->keyframes, at_tick(clip().tick));
}

void Editor::toggle_keyframe(const std::string& key) {
  if (!has_keyframe_here(key)) return void(put_keyframe(key, bound_.params().at(key).get()));
  Animation animation = *animation_of(bound_.animations(), key);
  std::erase_if(animation.keyframes, at_tick(clip().tick));
  set_keyframes(std::move(animation));
}

// Undo

Editor::Step Editor::present_step(bool with_clip) const {
  return {present(), with_clip && simulation_.loaded() ? std::make_shared<Clip>(clip()) : nullptr};
}

void Editor::push_undo(Step step) {
  if (undo_.size() == kMostUndos) undo_.pop_front();
  undo_.push_back(std::move(step));
}

void Editor::remember_for_undo(bool with_clip) {
  push_undo(present_step(with_clip));
  redo_.clear();
}

void Editor::add_undo_step(Clip clip) {
  const Scene scene = final_scene(clip.segment);
  push_undo({{scene, as_replacement(scene)}, std::make_shared<Clip>(std::move(clip))});
}

void Editor::undo() { undo_.empty() ? messages.say("There is nothing to undo.") : step_through(undo_, redo_); }
void Editor::redo() { redo_.empty() ? messages.say("There is nothing to redo.") : step_through(redo_, undo_); }

void Editor::step_through(std::deque<Step>& from, std::deque<Step>& to) {
  const Step step = std::move(from.back());
  from.pop_back();
  const auto& [scene, provenance] = step.settings;
  const bool erases_future = clip().has_future() && scene != bound_.scene();
  const bool erases_material = scene.mode == bound_.name() && takes_out_own_material(BoundMode(scene));
  const bool starts_afresh = erases_material && !simulation_.filming();
  restart_after_film_ = restart_after_film_ || erases_material;
  to.push_back(present_step(step.clip || erases_future || starts_afresh || scene.mode != bound_.name()));
  // A recording cannot go back in time, so there only the settings are undone.
  if (step.clip && !simulation_.filming()) {
    Segment segment = step.clip->segment;
    segment.ticks = step.clip->end;
    return send_load({std::move(segment), Load::Start::kResume, step.clip->tick}, step.settings, false);
  }
  if (erases_future) erased_revision_ = clip().revision;
  if (scene.mode != bound_.name() || scene.seed != bound_.seed() || scene.about != bound_.scene().about ||
      scene.animations != bound_.animations() || starts_afresh)
    return load({{.scene = scene}}, provenance);
  in_gesture_ = true;
  for (const Setting& setting : changes_between(bound_.scene(), scene)) {
    if (!animation_of(scene.animations, setting.key)) change(setting.key, setting.value);
  }
  in_gesture_ = false;
  set_provenance(provenance);
}

// New runs

void Editor::send_load(Load load, const ModeSettings& shown, bool is_kept) {
  BoundMode bound(shown.scene);
  fallbacks_.push_back({present(), is_tour_stop_});
  if (!std::exchange(is_tour_stop_, false)) kept_.settings[bound_.name()] = present();
  restart_after_film_ = false;
  rebind(std::move(bound));
  set_provenance(shown.provenance);
  const std::string& mode = bound_.name();
  const auto kept_before = kept_.settings.contains(mode) ? std::optional(kept_.settings.at(mode)) : std::nullopt;
  simulation_.load(std::move(load), [this, is_kept, mode, kept_before](CommandOutcome outcome) {
    Fallback fallback = std::move(fallbacks_.front());
    fallbacks_.pop_front();
    if (outcome == CommandOutcome::kDone) return;
    if (outcome == CommandOutcome::kFailed && !is_kept && !fallbacks_.empty()) {
      // The next load stored these settings as their mode's, but they failed to start. Put back the earlier ones.
      kept_.settings.erase(mode);
      if (kept_before) kept_.settings[mode] = *kept_before;
    }
    if (is_kept && fallbacks_.empty()) {
      if (std::optional<ModeSettings> simpler = simpler_settings(present(), messages)) load_kept(std::move(*simpler));
    }
    fall_back_to(std::move(fallback));
  });
}

// Shows these settings again, or, if another load is on its way, makes them its fallback.
void Editor::fall_back_to(Fallback fallback) {
  if (!fallbacks_.empty()) {
    fallbacks_.front() = std::move(fallback);
    return;
  }
  rebind(BoundMode(fallback.settings.scene));
  set_provenance(std::move(fallback.settings.provenance));
  is_tour_stop_ = fallback.is_tour_stop;
}

void Editor::load(Load load, Provenance provenance) {
  use_newest_files(load.segment);
  const ModeSettings shown{load.segment.scene, std::move(provenance)};
  send_load(std::move(load), shown, false);
}

void Editor::load_kept(ModeSettings settings) {
  if (const auto notice = kept_.notices.extract(settings.scene.mode)) messages.fail(notice.mapped());
  Segment segment{.scene = std::move(settings.scene)};
  use_newest_files(segment);
  settings.scene = segment.scene;
  send_load({std::move(segment)}, settings, true);
}

void Editor::show_segment(Load load) {
  Provenance provenance = as_replacement(load.segment.scene);
  remember_for_undo();
  kept_.notices.erase(load.segment.scene.mode);
  this->load(std::move(load), std::move(provenance));
}

void Editor::show_tour_stop(Segment segment) {
  Provenance provenance = as_replacement(segment.scene);
  if (!is_tour_stop_) remember_for_undo();
  load({std::move(segment)}, std::move(provenance));
  is_tour_stop_ = true;
}

void Editor::show_mode(const std::string& name) {
  if (name == bound_.name()) return;
  // The user's logo carries over to the new mode, unless that has tuned settings which it would replace.
  const auto kept = kept_.settings.find(name);
  const bool untouched = kept == kept_.settings.end() || completed(kept->second.scene) == preset(name);
  if (untouched && !kept_.notices.contains(name) && takes_shapes(name) && has_own_source(bound_.scene()))
    return show_preset(name + "/logo");
  const Scene other = kept == kept_.settings.end() ? Scene{.mode = name} : kept->second.scene;
  if (const auto scene = with_formula_of(bound_.scene(), other); scene && !kept_.notices.contains(name))
    return show_segment({{.scene = *scene}});
  remember_for_undo();
  if (kept != kept_.settings.end()) return load_kept(kept->second);
  load({{.scene = {.mode = name}}}, {.preset = name});
}

void Editor::show_preset(const std::string& name) {
  const bool brings_material = name.ends_with("/logo") && has_own_source(bound_.scene());
  Source source{
      take_of(brings_material ? with_material_of(bound_.scene(), name.substr(0, name.find('/'))) : preset(name))};
  leave_out_missing_files(source);
  for (const std::string& missing : source.notes) messages.fail(missing);
  Segment segment = source.take.last();
  // The probe stays pinned from one flat formula to the next, so that a teacher can compare them at one point.
  const auto is_flat_formula = [](const BoundMode& bound) {
    return bound.mode().traits().formula && !bound.mode().traits().is_3d;
  };
  if (is_flat_formula(bound_) && bound_.mode().staging.probe.pinned) {
    BoundMode next(segment.scene);
    for (const char* key : {"probe.at", "probe.pinned"}) next.params().set(key, bound_.params().at(key).get());
    if (is_flat_formula(next)) segment.scene = next.scene();
  }
  show_segment({std::move(segment)});
  set_preset_name(name);
}

void Editor::restart_as(Scene scene, const std::string& notice) {
  if (!notice.empty()) messages.say(notice);
  remember_for_undo();
  load({{.scene = std::move(scene)}}, provenance_);
}

void Editor::new_seed() {
  auto [scene, provenance] = present();
  scene.seed = (scene.seed + 1 + std::random_device()() % 99'998) % 100'000;
  provenance.edited.insert("seed");
  messages.say("Seed " + std::to_string(scene.seed));
  remember_for_undo();
  load({{.scene = std::move(scene)}}, std::move(provenance));
}

void Editor::reset_every_mode() {
  show_preset(bound_.name());
  kept_ = {};
  for (const std::string& mode : mode_names())
    kept_.settings[mode] = {completed({.mode = mode}), {.preset = mode, .replaced = true}};
  messages.say("Every mode is back to its defaults.");
}

void Editor::restore(std::map<std::string, ModeSettings> remembered) {
  kept_ = KeptModes::remembered(std::move(remembered));
  if (kept_.settings.contains(bound_.name())) load_kept(kept_.settings.at(bound_.name()));
}

std::map<std::string, ModeSettings> Editor::settings_by_mode() const {
  std::map<std::string, ModeSettings> all = kept_.settings;
  if (!is_tour_stop_) all[bound_.name()] = present();
  return all;
}

}  // namespace whorl
