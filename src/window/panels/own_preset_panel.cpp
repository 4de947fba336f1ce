#include "window/panels/own_preset_panel.h"

#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "scene/presets.h"
#include "window/gui.h"
#include "window/jobs/waits.h"
#include "window/panels/widgets.h"

namespace whorl::ui {

void OwnPresetPanel::ask(Asking question, const std::string& name) {
  asking_ = question;
  typed_ = {};
  name.copy(typed_.data(), typed_.size() - 1);
  wants_focus_ = true;
  warned_ = problem_ = "";
}

void OwnPresetPanel::answer(App& app) {
  Editor& editor = app.editor;
  const std::string name = asking_ == Asking::kRemove ? "" : own_preset_name(editor.bound().name(), typed_.data());
  if (asking_ == Asking::kSave) {
    if (is_own_preset(name) && std::exchange(warned_, name) != name)
      throw std::runtime_error("You have one of that name. Save again to replace it.");
    if (!app.screen.ready()) throw std::runtime_error("The scene has not started yet.");
    Image picture;
    app.screen.draw_for_capture({.labels = false});
    app.screen.renderer().read(picture);
    Scene scene = editor.bound().scene();
    scene.about.clear();
    const auto save = [this, &app, name, scene, picture] {
      return [this, &app, name, scene, remarks = save_own_preset(name, scene, picture)] {
        ++edition_;
        if (app.editor.bound().name() == scene.mode) app.editor.call_it(name);
        app.messages.say("Saved the preset " + name + ". It is in the Tune tab's grid." + remarks);
      };
    };
    run_task(app, "Saving the preset…", save, true);
  } else {
    asking_ == Asking::kRename ? rename_own_preset(lit_, name) : remove_own_preset(lit_);
    app.messages.say(name.empty() ? "Removed " + lit_ + "." : "Renamed it " + name + ".");
    editor.call_it(name);
    ++edition_;
  }
  asking_ = Asking::kNothing;
}

void OwnPresetPanel::draw_question(App& app) {
  bool entered = false;
  if (asking_ == Asking::kRemove) {
    paragraph("Remove " + in_quotes(typed_.data()) + " for good?");
  } else {
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    entered = ImGui::InputTextWithHint("##preset", "A name for it", typed_.data(), typed_.size(),
                                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  }
  if (!problem_.empty()) paragraph(problem_, theme::kWarning, theme::fonts().small);
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (button("Cancel", half) || escape_pressed()) asking_ = Asking::kNothing;
  ImGui::SameLine();
  const bool agreed = button(asking_ == Asking::kRemove   ? "Remove"
                             : asking_ == Asking::kRename ? "Rename"
                                                          : "Save",
                             half, true);
  if (!ImGui::IsItemVisible()) ImGui::SetScrollHereY(1);
  if ((!agreed && !entered) || asking_ == Asking::kNothing) return;
  try {
    answer(app);
  } catch (const std::exception& error) {
    problem_ = in_plain_words(error);
    wants_focus_ = true;
  }
}

void OwnPresetPanel::draw(App& app) {
  if (std::exchange(lit_, app.editor.preset_name()) != app.editor.preset_name()) {
    own_ = is_own_preset(lit_);
    asking_ = Asking::kNothing;
  }
  if (asking_ != Asking::kNothing) return draw_question(app);
  const std::string name = own_ ? lit_.substr(lit_.find('/') + 1) : "";
  const float width = ImGui::GetContentRegionAvail().x, small = px(68) + ImGui::GetStyle().ItemSpacing.x;
  if (button("Save as preset", own_ ? width - 2 * small : width)) ask(Asking::kSave, name);
  tooltip("Puts this look in the grid for good, with the picture as its thumbnail.");
  if (!own_) return;
  ImGui::SameLine();
  if (button("Rename", px(68))) ask(Asking::kRename, name);
  ImGui::SameLine();
  if (button("Remove", px(68))) ask(Asking::kRemove, name);
}

}  // namespace whorl::ui
