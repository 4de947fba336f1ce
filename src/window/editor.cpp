#include "window/editor.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "core/error.h"
#include "modes/registry.h"
#include "scene/own_material.h"
#include "scene/presets.h"
#include "scene/restaging.h"
#include "scene/saved_material.h"
#include "scene/used_files.h"

namespace whorl {
namespace {

constexpr const char* kStartsAfresh =
    "The scene starts again, so that nothing you save holds what you took out. Ctrl+Z brings it back.";
/// More than this take seconds to start, and gigabytes, which a launch should not spend unasked.
constexpr double kMostRestoredParticles = 2'000'000;

/// The preset or bare mode that has just these settings, or nothing.
std::string preset_matching(const Scene& scene) {
  if (!scene.animations.empty()) return "";
  if (completed({.mode = scene.mode}).settings == scene.settings) return scene.mode;
  for (const std::string& name : preset_names()) {
    if (name.starts_with(scene.mode + "/") && preset(name).settings == scene.settings) return name;
  }
  return "";
}

Provenance as_replacement(const Scene& scene) {
  return {.preset = preset_matching(completed(scene)), .replaced = true};
}

bool is_preset_of(const std::string& mode, const std::string& name) {
  return name == mode ||
         (name.starts_with(mode + "/") && (std::ranges::count(preset_names(), name) > 0 || is_own_preset(name)));
}

}  // namespace

Editor::Editor(Simulation& simulation, Messages& messages, const Scene& scene)
    : simulation_(simulation), messages_(messages), bound_(scene) {
  note({.preset = preset_matching(bound_.scene())});
}

void Editor::rebind(BoundMode bound) { replaced_.push_back(std::exchange(bound_, std::move(bound))); }

void Editor::begin_frame() {
  replaced_.clear();
  if (restart_after_film_ && !simulation_.filming()) restart_as(bound_.scene(), kStartsAfresh);
}

void Editor::note(Provenance provenance) {
  preset_settings_.clear();
  try {
    if (!provenance.preset.empty()) preset_settings_ = preset(provenance.preset).settings;
  } catch (const InputError&) {
    // One of the user's own has been removed or spoilt since.
    provenance.preset.clear();
  }
  provenance_ = std::move(provenance);
}

Value Editor::usual(const Param& row) const {
  const auto found = std::ranges::find(preset_settings_, row.info().key, &Setting::key);
  return found == preset_settings_.end() ? row.initial() : found->value;
}

Editor::Step Editor::present_step(bool with_run) const {
  return {present(), with_run && simulation_.loaded() ? std::make_shared<Run>(simulation_.run()) : nullptr};
}

void Editor::remember_for_undo(bool with_run) {
  if (undo_.size() == kMostUndos) undo_.pop_front();
  undo_.push_back(present_step(with_run));
  redo_.clear();
}

bool Editor::branch() {
  const Run& run = simulation_.run();
  if (!simulation_.loaded() || !run.has_future()) return false;
  if (std::exchange(branched_edition_, run.edition) != run.edition) {
    remember_for_undo();
    messages_.say("What followed this moment is gone. Ctrl+Z brings it back.");
  }
  in_gesture_ = true;
  simulation_.tell(&LivePlayer::take_over);
  return true;
}

void Editor::put_behind(Run run) {
  const Scene scene = final_scene(run.segment);
  if (undo_.size() == kMostUndos) undo_.pop_front();
  undo_.push_back({{scene, as_replacement(scene)}, std::make_shared<Run>(std::move(run))});
}

void Editor::set(std::string_view key, const Value& value) { set(std::vector<Setting>{{std::string(key), value}}); }

void Editor::change(std::string_view key, const Value& given) {
  messages_.attempt([&] {
    const Param& row = bound_.params().at(key);
    const Value value = row.checked(given);
    if (row.exists() && value == row.get()) {
      // To pick a scene's foreign file in the browser is to choose it.
      if (row.info().kind == Param::Kind::kPath && !std::get<FileRef>(value).is_foreign())
        std::get<FileRef>(row.get()).choose();
      return;
    }
    if (animation_of(bound_.animations(), row.info().key)) return put_keyframe(row.info().key, value);
    if (!row.info().restarts) branch();
    if (!std::exchange(in_gesture_, true)) remember_for_undo(row.info().restarts);
    touring_ = false;
    provenance_.edited.insert(row.info().key);
    const bool had_axes = bound_.mode().traits().formula;
    simulation_.tell([setting = bound_.params().set(key, value)](LivePlayer& live) { live.set(setting); });
    // A pin is in a formula's coordinates or in the stage's, and means nothing in the other.
    if (bound_.mode().traits().formula != had_axes) change("probe.pinned", false);
  });
}

void Editor::set(std::span<const Setting> settings) {
  bool restarted = false;
  if (!messages_.attempt([&] { restarted = restart_for(settings); }) || restarted) return;
  for (const Setting& setting : settings) change(setting.key, setting.value);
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
  } else if (simulation_.run().end > 0) {
    messages_.say(kStartsAfresh);
  }
  Provenance provenance = provenance_;
  for (const Setting& changed : changes_between(bound_.scene(), scene)) provenance.edited.insert(changed.key);
  if (scene.animations != bound_.animations()) provenance.edited.insert("keyframes");
  // An earlier change of this gesture may have been remembered without the run.
  if (!std::exchange(in_gesture_, true) || undo_.empty() || !undo_.back().run) remember_for_undo();
  load({.scene = std::move(scene)}, std::move(provenance));
  return true;
}

void Editor::undo() { undo_.empty() ? messages_.say("There is nothing to undo.") : step_through(undo_, redo_); }
void Editor::redo() { redo_.empty() ? messages_.say("There is nothing to redo.") : step_through(redo_, undo_); }

void Editor::resume(const Step& step) {
  if (!std::exchange(touring_, false)) kept_[bound_.name()] = present();
  rebind(BoundMode(step.settings.scene));
  note(step.settings.provenance);
  loading_ = Loading::kScene;
  restart_after_film_ = false;
  simulation_.resume(*step.run);
}

void Editor::step_through(std::deque<Step>& from, std::deque<Step>& to) {
  const Step step = std::move(from.back());
  from.pop_back();
  const auto& [scene, provenance] = step.settings;
  const bool branches = simulation_.run().has_future() && scene != bound_.scene();
  const bool erases = scene.mode == bound_.name() && takes_out_own_material(BoundMode(scene));
  const bool starts_afresh = erases && !simulation_.filming();
  restart_after_film_ = restart_after_film_ || erases;
  to.push_back(present_step(step.run || branches || starts_afresh || scene.mode != bound_.name()));
  // A film cannot go back.
  if (step.run && !simulation_.filming()) return resume(step);
  if (branches) branched_edition_ = simulation_.run().edition;
  if (scene.mode != bound_.name() || scene.seed != bound_.seed() || scene.about != bound_.scene().about ||
      scene.animations != bound_.animations() || starts_afresh)
    return load({.scene = scene}, provenance);
  in_gesture_ = true;
  for (const Setting& setting : changes_between(bound_.scene(), scene)) {
    if (!animation_of(scene.animations, setting.key)) change(setting.key, setting.value);
  }
  in_gesture_ = false;
  note(provenance);
}

void Editor::load(Segment segment, Provenance provenance, LivePlayer::Events events) {
  if (!std::exchange(touring_, false)) kept_[bound_.name()] = present();
  restart_after_film_ = false;
  use_newest_files(segment);
  rebind(BoundMode(segment.scene));
  note(std::move(provenance));
  loading_ = Loading::kScene;
  simulation_.load(std::move(segment), events);
}

void Editor::load_kept(ModeSettings settings) {
  if (const auto notice = set_aside_.extract(settings.scene.mode)) messages_.fail(notice.mapped());
  load({.scene = std::move(settings.scene)}, std::move(settings.provenance));
  loading_ = Loading::kKeptSettings;
}

bool Editor::load_again_with_less() {
  ModeSettings less = present();
  bool had_files = false;
  for (Setting& setting : less.scene.settings) {
    if (bound_.params().at(setting.key).info().kind != Param::Kind::kPath || value_text(setting.value).empty())
      continue;
    messages_.fail(fmt::format(
        "Opened without {} for now. It stays remembered until you choose another file or a preset.", setting.key));
    setting.value = FileRef();
    less.provenance.edited.erase(setting.key);
    had_files = true;
  }
  if (!had_files) {
    if (less.scene == completed({.mode = bound_.name()})) return false;
    messages_.fail("Opened with the defaults for now. Your settings stay remembered until you choose a preset.");
    less = {{.mode = bound_.name()}, {.preset = bound_.name()}};
  }
  load_kept(std::move(less));
  return true;
}

void Editor::play(Segment segment, LivePlayer::Events events) {
  Provenance provenance = as_replacement(segment.scene);
  remember_for_undo();
  set_aside_.erase(segment.scene.mode);
  load(std::move(segment), std::move(provenance), events);
}

void Editor::play_for_tour(Segment segment) {
  Provenance provenance = as_replacement(segment.scene);
  if (!touring_) remember_for_undo();
  load(std::move(segment), std::move(provenance));
  touring_ = true;
}

void Editor::show_mode(const std::string& name) {
  if (name == bound_.name()) return;
  // A user's logo comes along to a mode that has no settings to lose.
  const bool untouched = !kept_.contains(name) || completed(kept_.at(name).scene) == preset(name);
  if (untouched && !set_aside_.contains(name) && takes_shapes(name) && has_own_source(bound_.scene()))
    return show_preset(name + "/logo");
  remember_for_undo();
  if (kept_.contains(name)) return load_kept(kept_.at(name));
  load({.scene = {.mode = name}}, {.preset = name});
}

void Editor::show_preset(const std::string& name) {
  const bool brings_material = name.ends_with("/logo") && has_own_source(bound_.scene());
  Source source{
      take_of(brings_material ? with_material_of(bound_.scene(), name.substr(0, name.find('/'))) : preset(name))};
  leave_out_missing_files(source);
  for (const std::string& missing : source.notes) messages_.fail(missing);
  Segment segment = source.take.last();
  // A class compares one flat field with the next at the same point.
  const auto is_flat_formula = [](const BoundMode& bound) {
    return bound.mode().traits().formula && !bound.mode().traits().is_3d;
  };
  if (is_flat_formula(bound_) && bound_.mode().staging.probe.pinned) {
    BoundMode next(segment.scene);
    for (const char* key : {"probe.at", "probe.pinned"}) next.params().set(key, bound_.params().at(key).get());
    if (is_flat_formula(next)) segment.scene = next.scene();
  }
  play(std::move(segment));
  call_it(name);
}

void Editor::call_it(const std::string& preset_name) { note({preset_name, provenance_.replaced, provenance_.edited}); }

void Editor::restart_as(Scene scene, const std::string& notice) {
  if (!notice.empty()) messages_.say(notice);
  remember_for_undo();
  load({.scene = std::move(scene)}, provenance_);
}

void Editor::new_seed() {
  auto [scene, provenance] = present();
  scene.seed = (scene.seed + 1 + std::random_device()() % 99'998) % 100'000;
  provenance.edited.insert("seed");
  messages_.say("Seed " + std::to_string(scene.seed));
  remember_for_undo();
  load({.scene = std::move(scene)}, std::move(provenance));
}

void Editor::follow(const Scene& scene, bool by_user) {
  const Loading loading = std::exchange(loading_, Loading::kNothing);
  if (scene.mode == bound_.name()) {
    for (const Setting& setting : scene.settings) {
      if (animation_of(bound_.animations(), setting.key)) bound_.params().set(setting.key, setting.value);
    }
  }
  if (scene == bound_.scene()) return;
  if (loading == Loading::kKeptSettings && !by_user && load_again_with_less()) return;
  const auto before = kept_.find(scene.mode);
  const bool is_as_before = before != kept_.end() && before->second.scene == scene;
  if (scene.mode != bound_.name() || (loading != Loading::kNothing && is_as_before)) {
    // The load failed, and the run that it was to replace goes on. If that was not kept, it is a stop of the tour.
    touring_ = !is_as_before;
    note(is_as_before ? before->second.provenance : as_replacement(scene));
  } else if (by_user) {
    if (!std::exchange(in_gesture_, true)) remember_for_undo(false);
    for (const Setting& changed : changes_between(bound_.scene(), scene)) provenance_.edited.insert(changed.key);
  }
  rebind(BoundMode(scene));
}

void Editor::restore(std::map<std::string, ModeSettings> remembered) {
  kept_ = std::move(remembered);
  for (auto& [mode, settings] : kept_) {
    std::string& name = settings.provenance.preset;
    if (!is_preset_of(mode, name)) name = preset_matching(completed(settings.scene));
    const auto count = std::ranges::find(settings.scene.settings, "particles.count", &Setting::key);
    if (count == settings.scene.settings.end() || std::get<double>(count->value) <= kMostRestoredParticles) continue;
    set_aside_[mode] = fmt::format(
        "The remembered {} particles are set aside for now, since so many are slow to start. Type the number in to "
        "have them back.",
        figure_text(std::get<double>(count->value)));
    count->value = BoundMode(preset(name.empty() || is_own_preset(name) ? mode : name)).params().at(count->key).get();
  }
  if (!kept_.contains(bound_.name())) return;
  const ModeSettings first = kept_.at(bound_.name());
  load_kept(first);
  kept_[bound_.name()] = first;
}

std::map<std::string, ModeSettings> Editor::kept() const {
  std::map<std::string, ModeSettings> all = kept_;
  if (!touring_) all[bound_.name()] = present();
  return all;
}

void Editor::forget_kept() {
  set_aside_.clear();
  for (const std::string& mode : mode_names())
    kept_[mode] = {completed({.mode = mode}), {.preset = mode, .replaced = true}};
}

}  // namespace whorl
