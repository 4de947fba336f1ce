#include "window/panels/presets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/error.h"
#include "core/resources.h"
#include "core/text.h"
#include "formats/png.h"
#include "modes/registry.h"
#include "scene/presets.h"
#include "window/gui.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

/// In the order of a lesson.
constexpr std::array kTextbook{"silk/source", "silk/sink",   "silk/saddle",   "silk/vortex",
                               "silk/shear",  "silk/dipole", "silk/pendulum", "silk/lorenz"};

}  // namespace

void PresetGrid::load(const std::string& mode) {
  mode_ = mode;
  tiles_.clear();
  tiles_.push_back({mode, "default", std::string(mode_named(mode).summary) + "."});
  const auto add = [&](const std::string& name, bool textbook) {
    if (name.starts_with(mode + "/"))
      tiles_.push_back({name, name.substr(mode.size() + 1), preset(name).about, {}, textbook});
  };
  for (const std::string& name : preset_names()) {
    if (std::ranges::count(kTextbook, name) == 0) add(name, false);
  }
  for (const char* name : kTextbook) add(name, true);
  for (Tile& tile : tiles_) {
    // A preset that is newer than the last run of scripts/pictures has none yet.
    for (const Resource& file : resources_under("assets/thumbnails/" + tile.name + ".png")) {
      tile.thumbnail.emplace(decode_png(file.bytes, std::string(file.name)), true);
    }
  }
  for (const std::string& name : own_preset_names()) {
    if (!name.starts_with(mode + "/")) continue;
    Tile& tile = tiles_.emplace_back(Tile{name, name.substr(mode.size() + 1), "A preset of your own."});
    try {
      tile.thumbnail.emplace(read_png(own_preset_file(name, ".png")), true);
    } catch (const InputError&) {
      tile.about += " Save it again to give it a thumbnail.";
    }
  }
}

bool PresetGrid::draw_tile(const Tile& tile, float width, bool chosen, bool folded) {
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 high(low.x + width, low.y + std::round(width * 9 / 16));
  const std::string label = folded ? "textbook" : tile.label;
  const bool clicked = blank_button(label, {width, high.y - low.y + px(20)}, tile.name);
  const bool hovered = pointed_at();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  if (tile.thumbnail)
    draw.AddImageRounded(texture_id(tile.thumbnail->name()), low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, px(5));
  draw.AddRect(low, high,
               chosen    ? theme::kAccent
               : hovered ? theme::kText
                         : theme::kWellHovered,
               px(5), 0, px(chosen ? 2 : 1));
  text_at({low.x + width / 2, high.y + px(3)}, {0.5f, 0}, fitted(label, width, theme::fonts().small),
          chosen ? theme::kAccent : theme::kQuiet, theme::fonts().small);
  tooltip(folded ? "Eight fields for a class on divergence and curl, and a box to type your own." : tile.about,
          "whorl " + tile.name);
  return clicked;
}

void PresetGrid::draw(Editor& editor, int revision) {
  if (std::exchange(revision_, revision) != revision || editor.bound().name() != mode_) load(editor.bound().name());
  const float gap = px(6);
  const int columns =
      tiles_.size() > 10 || narrow() ? std::max(static_cast<int>(ImGui::GetContentRegionAvail().x / px(100)), 1) : 2;
  const float width = std::floor((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(columns) - gap);
  const bool typing = editor.bound().mode().traits().formula;
  int shown = 0, textbook = 0;
  for (const Tile& tile : tiles_) {
    const bool folded = tile.textbook && !typing;
    if (folded && textbook++ > 0) continue;
    if (shown++ % columns != 0) ImGui::SameLine(0, gap);
    if (draw_tile(tile, width, !folded && tile.name == editor.preset_name(), folded)) editor.show_preset(tile.name);
  }
}

void OwnPresetPanel::ask(Asking question, const std::string& name) {
  asking_ = question;
  typed_ = {};
  name.copy(typed_.data(), typed_.size() - 1);
  wants_focus_ = true;
  warned_ = problem_ = "";
}

void OwnPresetPanel::answer(LiveRun& run, Screen& screen) {
  Editor& editor = run;
  const std::string name = asking_ == Asking::kRemove ? "" : own_preset_name(editor.bound().name(), typed_.data());
  if (asking_ == Asking::kSave) {
    if (is_own_preset(name) && std::exchange(warned_, name) != name)
      throw std::runtime_error("You have one of that name. Save again to replace it.");
    if (!screen.ready()) throw std::runtime_error("The scene has not started yet.");
    Image picture;
    screen.draw_for_capture({.labels = false});
    screen.renderer().read(picture);
    Scene scene = editor.bound().scene();
    scene.about.clear();
    const auto save = [this, &run, name, scene, picture] {
      return [this, &run, name, scene, remarks = save_own_preset(name, scene, picture)] {
        ++revision_;
        if (run.bound().name() == scene.mode) run.set_preset_name(name);
        run.messages.say("Saved the preset " + name + ". It is in Presets." + remarks);
      };
    };
    run.run_task("Saving the preset…", save, true);
  } else {
    asking_ == Asking::kRename ? rename_own_preset(lit_, name) : remove_own_preset(lit_);
    run.messages.say(name.empty() ? "Removed " + lit_ + "." : "Renamed it " + name + ".");
    editor.set_preset_name(name);
    ++revision_;
  }
  asking_ = Asking::kNothing;
}

void OwnPresetPanel::draw_question(LiveRun& run, Screen& screen) {
  bool entered = false;
  if (asking_ == Asking::kRemove) {
    paragraph("Remove " + in_quotes(typed_.data()) + " for good?");
  } else {
    if (std::exchange(wants_focus_, false)) focus_next_entry();
    entered = text_box("##Name", typed_, ImGui::GetContentRegionAvail().x,
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll, "A name for it");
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
    answer(run, screen);
  } catch (const std::exception& error) {
    problem_ = in_plain_words(error);
    wants_focus_ = true;
  }
}

void OwnPresetPanel::draw(LiveRun& run, Screen& screen) {
  if (std::exchange(lit_, run.preset_name()) != run.preset_name()) {
    own_ = is_own_preset(lit_);
    asking_ = Asking::kNothing;
  }
  if (asking_ != Asking::kNothing) return draw_question(run, screen);
  const std::string name = own_ ? lit_.substr(lit_.find('/') + 1) : "";
  const float width = ImGui::GetContentRegionAvail().x, small = px(68) + ImGui::GetStyle().ItemSpacing.x;
  if (button("Save as preset", own_ ? width - 2 * small : width)) ask(Asking::kSave, name);
  tooltip("Puts this look among the presets for good, with the picture as its thumbnail.");
  if (!own_) return;
  ImGui::SameLine();
  if (button("Rename", px(68))) ask(Asking::kRename, name);
  ImGui::SameLine();
  if (button("Remove", px(68))) ask(Asking::kRemove, name);
}

}  // namespace whorl::ui
