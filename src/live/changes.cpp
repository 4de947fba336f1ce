// The Editor's changes to its clip: settings, keyframes and marks.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.h"
#include "live/editor.h"
#include "scene/restaging.h"
#include "scene/saved_material.h"
#include "scene/source.h"

namespace whorl {
namespace {

auto at_tick(std::int64_t tick) {
  return [tick](const Keyframe& keyframe) { return std::llround(keyframe.seconds * kTicksPerSecond) == tick; };
}

std::vector<Setting> settings_of_list(const ParamTable& params, const std::string& list) {
  // It is emptied first, so that no record inherits from an earlier one.
  std::vector<Setting> settings{{list + ".count", 0.0}};
  for (const Param& row : params.rows()) {
    if (row.exists() && row.info().list == list) settings.push_back({row.info().key, row.get()});
  }
  return settings;
}

}  // namespace

bool Editor::edits_whole_clip() const {
  return !simulation_.filming() && (transport.paused || transport.out || (simulation_.loaded() && clip().has_future()));
}

bool Editor::set(std::span<const Setting> settings) {
  bool restarted = false;
  if (!messages.attempt([&] { restarted = restage_or_restart(settings); }) || restarted) return restarted;
  bool accepted = true;
  for (const Setting& setting : settings) accepted = change(setting.key, setting.value) && accepted;
  return accepted;
}

bool Editor::change(std::string_view key, const Value& given) {
  bool accepted = true;
  const auto apply = [&] {
    const Param& row = bound_.params().at(key);
    const Param::Info& info = row.info();
    const Setting setting{info.key, row.checked(given)};
    if (row.exists() && setting.value == row.get()) {
      // Picking in the browser a file that an opened scene named means that it may be saved with the scene.
      if (info.kind == Param::Kind::kPath && !std::get<FileRef>(setting.value).is_foreign())
        std::get<FileRef>(row.get()).choose();
      return;
    }
    if (const Animation* animation = animation_of(bound_.animations(), info.key)) {
      if (animation->follows)
        throw InputError("", info.label + " follows the sound. Change its range beside its diamond, in Tune.");
      accepted = put_keyframe(info.key, setting.value);
      return;
    }
    const auto note_outcome = [this, first_edit = !provenance_.edited.contains(info.key), name = info.key,
                               loads = simulation_.loads()](CommandOutcome outcome) {
      if (simulation_.loads() != loads) return;
      if (outcome == CommandOutcome::kDone) provenance_.edited.insert(name);
      if (outcome == CommandOutcome::kFailed && first_edit) provenance_.edited.erase(name);
    };
    const bool had_axes = bound_.mode().traits().formula;
    // Pinning the probe is an event, since it lets a ring of tracers go.
    const bool is_probe = info.key.starts_with("probe.");
    // Whether a logo keeps its own colours is a look too, though the particles carry it and must be simulated again.
    const bool is_look = (info.effect != Param::Effect::kSimulation && !is_probe) || info.key.ends_with(".own_colours");
    if (is_probe && simulation_.loaded() && clip().has_future()) {
      rewrite([setting, shown = bound_.scene()](Clip& clip) {
        insert_probe_change(clip.segment, {clip.tick, setting}, shown, clip.end);
      });
    } else if (is_look ? !simulation_.filming() : !is_probe && edits_whole_clip()) {
      change_whole_clip(row, setting.value, note_outcome);
    } else {
      remember_gesture(info.restarts ? Scope::kRun : Scope::kClip);
      simulation_.tell([setting](LivePlayer& live) { live.set(setting); }, Simulation::Order::kOfClip, {},
                       note_outcome);
    }
    is_tour_stop_ = false;
    provenance_.edited.insert(info.key);
    bound_.params().set(info.key, setting.value);
    // A pin is in a formula's coordinates or in the stage's, and means nothing in the other.
    if (bound_.mode().traits().formula != had_axes) change("probe.pinned", false);
  };
  return messages.attempt(apply) && accepted;
}

void Editor::change_whole_clip(const Param& row, const Value& value, const Simulation::Then& then) {
  const Param::Info& info = row.info();
  const Setting setting{info.key, value};
  const auto changes_key = [&](const ChangeEvent& change) { return change.setting.key == info.key; };
  const bool replaces = simulation_.loaded() && std::ranges::any_of(clip().segment.changes, changes_key);
  // A timed change would keep words or a picture that the user has taken out.
  const bool is_tuning = info.kind == Param::Kind::kNumber || info.kind == Param::Kind::kVector ||
                         !takes_out_own_material(BoundMode({.mode = bound_.name()}));
  const bool may_be_timed = is_tuning && !info.restarts && (!in_gesture_ || can_change_from_playhead());
  Step& step = remember_gesture(is_style(info) && !replaces ? Scope::kLooks : Scope::kClip);
  if (std::ranges::count(step.looks, info.key, &Setting::key) == 0) step.looks.push_back({info.key, row.get()});
  if (replaces && info.list.empty())
    messages.say(info.label + " now holds for the whole clip, in place of its timed changes. Ctrl+Z brings them back.");

  ClipEdit edit{.change = [info, value](Clip& clip) {
    if (info.effect == Param::Effect::kCamera) Player::fix_aims(clip.segment, clip.end);
    set_throughout(clip.segment, info, value, clip.tick);
  }};
  if (!info.list.empty() && (info.record < 0 || !row.exists())) {
    BoundMode resized(bound_.scene());
    resized.params().set(info.key, value);
    edit.change = [list = info.list, setting, whole = settings_of_list(resized.params(), info.list)](Clip& clip) {
      resize_list_throughout(clip.segment, list, setting, whole);
    };
  } else if (info.effect != Param::Effect::kSimulation && !info.restarts && !(info.has_past && transport.paused)) {
    edit.look = setting;
    edit.paused = transport.paused;
  }
  if (!edit.look && may_be_timed) from_playhead_version_ = version_;
  simulation_.edit(std::move(edit), then);
}

void Editor::change_from_playhead_instead() {
  if (!can_change_from_playhead() || undo_.empty()) return;
  from_playhead_version_.reset();
  Clip timed = undo_.back().clip;
  std::vector<ChangeEvent>& changes = timed.segment.changes;
  for (Setting& setting : changes_between(undo_.back().settings.scene, bound_.scene())) {
    if (!animation_of(bound_.animations(), setting.key))
      changes.insert(first_after(changes, timed.tick), {timed.tick, std::move(setting)});
  }
  send_load(Load::resuming(std::move(timed)), present(), false);
}

void Editor::rewrite(std::function<void(Clip&)> change) {
  remember_gesture(Scope::kClip);
  is_tour_stop_ = false;
  document_->worked_on = true;
  simulation_.edit({std::move(change)});
}

bool Editor::takes_out_own_material(const BoundMode& edited) const {
  const bool built_in = is_built_in(provenance_.preset);
  return erases_own_material(bound_.params(), edited.params(),
                             built_in ? preset_settings_ : std::span<const Setting>());
}

// A new stage keeps the clip's drags, if it has any. Taking out the user's own words or picture restarts a run that is
// playing at its end, since a replay would need them. An edit of the whole clip leaves no trace of them.
bool Editor::restage_or_restart(std::span<const Setting> settings) {
  const auto is_tuning = [&](const Setting& setting) {
    const Param::Kind kind = bound_.params().at(setting.key).info().kind;
    return (kind == Param::Kind::kNumber || kind == Param::Kind::kVector) && !is_stage_side(setting.key);
  };
  if (std::ranges::all_of(settings, is_tuning)) return false;
  BoundMode edited(bound_.scene());
  for (const Setting& setting : settings) edited.params().set(setting.key, setting.value);
  Scene scene = edited.scene();
  const glm::vec2 stage = edited.mode().staging.stage;
  const bool restages = stage != bound_.mode().staging.stage;
  const bool has_drags = simulation_.loaded() && std::ranges::any_of(clip().segment.pointer, &PointerEvent::down);
  const bool keeps_clip = edits_whole_clip() || (restages && has_drags && !simulation_.filming());
  if (restages) {
    if (keeps_clip) scene = bound_.scene();
    for (const char* side : {"stage.width", "stage.height"})
      scene.settings.push_back({side, bound_.params().at(side).get()});
    scene = on_stage({.scene = scene}, stage).scene;
  } else if (keeps_clip || !takes_out_own_material(edited)) {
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
  if (keeps_clip) {
    rewrite([stage](Clip& clip) { clip.segment = on_stage(std::move(clip.segment), stage); });
    rebind(BoundMode(scene));
    provenance_ = std::move(provenance);
    return false;
  }
  remember_gesture(Scope::kRun);
  load({{.scene = std::move(scene)}}, std::move(provenance));
  return true;
}

// The timeline's events

bool Editor::erase_future() {
  if (!simulation_.loaded() || !clip().has_future()) return false;
  if (std::exchange(erased_revision_, clip().revision) != clip().revision) {
    remember_for_undo();
    document_->worked_on = true;
    const Segment& segment = clip().segment;
    const bool loses_events = std::ranges::any_of(marks_of(segment, clip().end, bound_.mode().traits().hovers),
                                                  [tick = clip().tick](const Mark& mark) { return mark.to > tick; });
    if (loses_events) messages.say("What followed this moment is gone. Ctrl+Z brings it back.");
  }
  in_gesture_ = true;
  simulation_.tell([](LivePlayer& live) { live.playback().erase_future(); }, Simulation::Order::kOfClip);
  return true;
}

void Editor::begin_drag() {
  if (!erase_future()) remember_for_undo(Scope::kClip);
}

void Editor::edit_mark(std::function<void(Segment&)> change) {
  if (simulation_.filming()) return messages.say("Stop recording first. Then you can edit what you recorded.");
  end_gesture();
  // What the edit leaves of the camera's changes must not turn the drags.
  rewrite([change = std::move(change)](Clip& clip) {
    Player::fix_aims(clip.segment, clip.end);
    change(clip.segment);
  });
  end_gesture();
}

void Editor::remove_mark(const Mark& mark) {
  edit_mark([mark](Segment& segment) { whorl::remove_mark(segment, mark); });
}

void Editor::move_mark(const Mark& mark, std::int64_t tick) {
  edit_mark([mark, tick](Segment& segment) { whorl::move_mark(segment, mark, tick); });
}

void Editor::apply_from_start(const Mark& mark) {
  edit_mark([mark](Segment& segment) { whorl::apply_from_start(segment, mark); });
}

// Keyframes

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
    const bool of_camera = edited.params().at(key).info().effect == Param::Effect::kCamera;
    rewrite([of_camera, animations = edited.animations()](Clip& clip) {
      if (of_camera) Player::fix_aims(clip.segment, clip.end);
      clip.segment = with_animations(std::move(clip.segment), animations);
    });
    rebind(std::move(edited));
    transport.paused = true;
    provenance_.edited.insert({key, "keyframes"});
  });
}

bool Editor::set_follow(Animation animation) {
  return messages.attempt([&] {
    Scene scene = bound_.scene();
    const std::string key = animation.key;
    // One that stops following stays where silence has it.
    if (const Animation* old = animation_of(scene.animations, key))
      scene.settings.push_back({key, old->keyframes.front().value});
    std::erase_if(scene.animations, [&](const Animation& one) { return one.key == key; });
    if (!animation.keyframes.empty()) scene.animations.push_back(std::move(animation));
    BoundMode edited(scene);
    if (edited.animations() == bound_.animations()) return;
    provenance_.edited.insert({key, "keyframes"});
    const Param::Info& info = edited.params().at(key).info();
    end_gesture();
    if (!simulation_.loaded() || simulation_.filming() || !(edits_whole_clip() || is_style(info)))
      return restart_as(edited.scene());
    rewrite([of_camera = info.effect == Param::Effect::kCamera, animations = edited.animations()](Clip& clip) {
      if (of_camera) Player::fix_aims(clip.segment, clip.end);
      clip.segment = with_animations(std::move(clip.segment), animations);
    });
    rebind(std::move(edited));
  });
}

void Editor::set_song(const std::shared_ptr<const Song>& song) {
  Clip next = simulation_.coming_clip();
  Soundtrack& sound = next.segment.sound;
  const bool was_missing = song && sound.song() && sound.song()->file.empty() && sound.song()->is_same_as(*song);
  const bool keeps_clip = !simulation_.filming() && (was_missing || edits_whole_clip() || !document_->file.empty());
  if (!was_missing) remember_for_undo();
  sound = was_missing ? sound.found_as(song) : song ? Soundtrack(song) : Soundtrack();
  if (song && !was_missing) next.tick = 0;
  if (song) transport.paused = transport.slow = false;
  send_load(keeps_clip ? Load::resuming(std::move(next)) : Load{{.scene = bound_.scene(), .sound = sound}}, present(),
            false);
}

bool Editor::put_keyframe(const std::string& key, Value value) {
  const Animation* old = animation_of(bound_.animations(), key);
  Animation animation = old && !old->follows ? *old : Animation{key};
  std::erase_if(animation.keyframes, at_tick(clip().tick));
  animation.put({seconds_at(clip().tick), std::move(value)});
  return set_keyframes(std::move(animation));
}

bool Editor::has_keyframe_here(const std::string& key) const {
  const Animation* animation = animation_of(bound_.animations(), key);
  return animation != nullptr && !animation->follows && std::ranges::any_of(animation->keyframes, at_tick(clip().tick));
}

void Editor::toggle_keyframe(const std::string& key) {
  if (!has_keyframe_here(key)) return void(put_keyframe(key, bound_.params().at(key).get()));
  Animation animation = *animation_of(bound_.animations(), key);
  std::erase_if(animation.keyframes, at_tick(clip().tick));
  set_keyframes(std::move(animation));
}

}  // namespace whorl
