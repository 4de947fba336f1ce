// The Editor's undo and redo.
#include <algorithm>
#include <utility>

#include "live/editor.h"

namespace whorl {
namespace {

/// Each step holds a clip. The oldest go once they hold this many pointer events, which is about 64 MB.
constexpr std::size_t kMostEventsHeld = 2'000'000;

}  // namespace

Editor::Step Editor::present_step(Scope scope) const {
  return {.settings = present(),
          .clip = simulation_.coming_clip(),
          .scope = scope,
          .document = document_,
          .version = version_,
          .in = transport.in,
          .out = transport.out,
          .capture = capture_settings};
}

void Editor::push_undo(Step step) {
  const auto events_in = [](const Step& one) { return one.clip.segment.pointer.size(); };
  std::size_t events = events_in(step);
  for (const Step& older : undo_) events += events_in(older);
  for (; !undo_.empty() && (undo_.size() == kMostUndos || events > kMostEventsHeld); undo_.pop_front())
    events -= events_in(undo_.front());
  undo_.push_back(std::move(step));
}

void Editor::remember_for_undo(Scope scope) {
  push_undo(present_step(scope));
  document_->worked_on = document_->worked_on || (scope != Scope::kRun && edits_whole_clip());
  redo_.clear();
  version_ = ++versions_;
}

Editor::Step& Editor::remember_gesture(Scope scope) {
  if (!std::exchange(in_gesture_, true) || undo_.empty()) remember_for_undo(scope);
  version_ = ++versions_;
  undo_.back().scope = std::max(undo_.back().scope, scope);
  return undo_.back();
}

void Editor::add_undo_step(Clip clip) {
  const Scene scene = final_scene(clip.segment);
  push_undo({.settings = {scene, as_replacement(scene)},
             .clip = std::move(clip),
             .document = std::make_shared<Document>(),
             .version = ++versions_});
}

void Editor::undo() { undo_.empty() ? messages.say("There is nothing to undo.") : step_through(undo_, redo_); }
void Editor::redo() { redo_.empty() ? messages.say("There is nothing to redo.") : step_through(redo_, undo_); }

void Editor::step_through(std::deque<Step>& from, std::deque<Step>& to) {
  if (const Document& other = *from.back().document; &other != document_.get()) {
    // A recording would get only its settings, and its drags would be lost.
    if (simulation_.filming() && (other.worked_on || !other.file.empty()))
      return messages.say("Stop recording first. Then that clip can come back whole.");
    before_leaving_document();
  }
  const Step step = std::move(from.back());
  from.pop_back();
  Step back = present_step(step.scope);
  if (simulation_.filming() || step.scope == Scope::kLooks) {
    // The changes that this makes are part of no step, so they are given one that is then thrown away.
    undo_.emplace_back();
    in_gesture_ = true;
    if (simulation_.filming()) {
      perform_undo_in_film(step.settings);
    } else {
      for (const Setting& look : step.looks) change(look.key, look.value);
    }
    back.looks = std::move(undo_.back().looks);
    undo_.pop_back();
    set_provenance(step.settings.provenance);
  } else {
    Clip shown = step.clip;
    if (step.scope == Scope::kClip && edits_whole_clip()) {
      shown.tick = back.clip.tick;
      shown.end = std::max(shown.end, back.clip.end);
    }
    send_load(Load::resuming(std::move(shown)), step.settings, false);
  }
  if (std::exchange(document_, step.document) != step.document) {
    transport.in = step.in;
    transport.out = step.out;
    if (!document_->file.empty()) capture_settings = step.capture;
  }
  in_gesture_ = false;
  version_ = simulation_.filming() ? ++versions_ : step.version;
  from_playhead_version_.reset();
  if (simulation_.filming()) back.scope = Scope::kRun;
  to.push_back(std::move(back));
}

// A recording cannot go back in time, so only the settings go back.
void Editor::perform_undo_in_film(const ModeSettings& settings) {
  const Scene& scene = settings.scene;
  if (scene.mode != bound_.name() || scene.seed != bound_.seed() || scene.about != bound_.scene().about ||
      scene.animations != bound_.animations())
    return load({{.scene = scene}}, settings.provenance);
  restart_after_film_ = restart_after_film_ || takes_out_own_material(BoundMode(scene));
  for (const Setting& setting : changes_between(bound_.scene(), scene)) {
    if (!animation_of(scene.animations, setting.key)) change(setting.key, setting.value);
  }
}

}  // namespace whorl
