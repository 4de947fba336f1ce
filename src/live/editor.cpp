#include "live/editor.h"

#include <algorithm>
#include <random>
#include <utility>

#include "core/error.h"
#include "modes/registry.h"
#include "scene/own_material.h"
#include "scene/presets.h"
#include "scene/shared_formula.h"
#include "scene/used_files.h"

namespace whorl {
namespace {

/// By then most flows have filled their picture, and a logo can still be read.
constexpr std::int64_t kDevelopedTicks = 3 * kTicksPerSecond;
/// For the presets that are over, or too slow, by then.
constexpr std::int64_t kBriefTicks = kTicksPerSecond / 2;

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
  if (report.defaults_stand_in) {
    const ModeSettings defaults{report.scene, {.preset = report.scene.mode}};
    fall_back_to({defaults, false, std::make_shared<Document>()});
  }
  if (simulation_.loaded()) {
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

// New runs

void Editor::send_load(Load load, const ModeSettings& shown, bool is_kept) {
  BoundMode bound(shown.scene);
  fallbacks_.push_back({present(), is_tour_stop_, document_left_ ? std::exchange(document_left_, nullptr) : document_});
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
  document_ = std::move(fallback.document);
}

void Editor::carry_song(Load& load) const {
  if (load.segment.ticks || !load.segment.sound.empty()) return;
  const Clip present = simulation_.coming_clip();
  const Soundtrack& sound = present.segment.sound;
  if (!sound.song() || sound.song()->file.empty()) return;
  load.carries_song = !transport.paused;
  load.segment.sound = sound.from(load.carries_song ? present.tick : 0);
}

void Editor::load(Load load, Provenance provenance) {
  carry_song(load);
  use_newest_files(load.segment);
  const ModeSettings shown{load.segment.scene, std::move(provenance)};
  send_load(std::move(load), shown, false);
}

void Editor::leave_document() {
  before_leaving_document();
  remember_for_undo();
  transport.in = transport.out = std::nullopt;
  document_left_ = std::exchange(document_, std::make_shared<Document>());
}

Load Editor::developed(Load load, const std::string& preset) const {
  carry_song(load);
  const Segment& segment = load.segment;
  if (!transport.paused || simulation_.filming() || load.start == Load::Start::kResume || segment.ticks ||
      !segment.pointer.empty())
    return load;
  const std::int64_t tick = preset == "smoke/burst" || preset == "silk/million" ? kBriefTicks : kDevelopedTicks;
  return Load::resuming({std::move(load.segment), tick, tick});
}

void Editor::load_kept(ModeSettings settings) {
  if (const auto notice = kept_.notices.extract(settings.scene.mode)) messages.fail(notice.mapped());
  Segment segment{.scene = std::move(settings.scene)};
  use_newest_files(segment);
  settings.scene = segment.scene;
  send_load(developed({std::move(segment)}, settings.provenance.preset), settings, true);
}

void Editor::show_segment(Load load) {
  Provenance provenance = as_replacement(load.segment.scene);
  leave_document();
  kept_.notices.erase(load.segment.scene.mode);
  load = developed(std::move(load), provenance.preset);
  this->load(std::move(load), std::move(provenance));
}

// A song goes on through the stops, and starts again when it ends. A stop's own song is never played.
void Editor::show_tour_stop(Load load) {
  const Clip present = simulation_.coming_clip();
  const Soundtrack& playing = present.segment.sound;
  Soundtrack& sound = load.segment.sound;
  if (playing.song() && !playing.song()->file.empty()) {
    load.carries_song = present.tick < playing.ticks();
    sound = load.carries_song ? playing.from(present.tick) : Soundtrack(playing.song());
  } else if (sound.song()) {
    sound.put(sound.ticks() + 1, {});
  }
  Provenance provenance = as_replacement(load.segment.scene);
  if (!is_tour_stop_) leave_document();
  this->load(std::move(load), std::move(provenance));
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
  leave_document();
  if (kept != kept_.settings.end()) return load_kept(kept->second);
  load(developed({{.scene = {.mode = name}}}, name), {.preset = name});
}

void Editor::show_preset(const std::string& name) {
  const bool brings_material = name.ends_with("/logo") && has_own_source(bound_.scene());
  Source source{
      take_of(brings_material ? with_material_of(bound_.scene(), name.substr(0, name.find('/'))) : preset(name))};
  leave_out_missing_files(source);
  for (const std::string& missing : source.notes) messages.fail(missing);
  Segment segment = source.take.last();
  // The probe stays pinned from one flat formula to the next, so that a teacher can compare them at one point.
  if (shows_flat_formula(bound_) && bound_.mode().staging.probe.pinned) {
    BoundMode next(segment.scene);
    for (const char* key : {"probe.at", "probe.pinned"}) next.params().set(key, bound_.params().at(key).get());
    if (shows_flat_formula(next)) segment.scene = next.scene();
  }
  show_segment({std::move(segment)});
  set_preset_name(name);
}

void Editor::restart() {
  const std::shared_ptr<const Song> song = simulation_.coming_clip().segment.sound.song();
  remember_for_undo();
  load({{.scene = bound_.scene(), .sound = song ? Soundtrack(song) : Soundtrack()}}, provenance_);
}

void Editor::act(const Action& action) {
  if (!action.restarts) return void(set(action.settings));
  auto [scene, provenance] = present();
  for (const Setting& setting : action.settings) {
    scene.settings.push_back(setting);
    provenance.edited.insert(setting.key);
  }
  remember_for_undo();
  load({{.scene = completed(scene)}}, std::move(provenance));
  transport.paused = false;
}

void Editor::restart_at_playhead() {
  remember_for_undo();
  load({{.scene = bound_.scene(), .sound = clip().segment.sound.from(clip().tick)}}, provenance_);
  transport.in = transport.out = std::nullopt;
  transport.paused = false;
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
  if (!edits_whole_clip()) {
    remember_for_undo();
    return load({{.scene = std::move(scene)}}, std::move(provenance));
  }
  rewrite([seed = scene.seed](Clip& clip) { clip.segment.scene.seed = seed; });
  rebind(BoundMode(scene));
  provenance_ = std::move(provenance);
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
