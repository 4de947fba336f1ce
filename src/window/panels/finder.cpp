#include "window/panels/finder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "window/gui.h"
#include "window/panels/widgets.h"
#include "window/panels/wording.h"
#include "window/shortcuts.h"

namespace whorl::ui {
namespace {

/// The controls that are neither a parameter nor a key.
constexpr std::pair<std::string_view, Panels::Tab> kOtherControls[] = {
    {"Add a shape: picture, logo, photo, words, draw", Panels::Tab::kYours},
    {"Add a shape: disc, box, wing", Panels::Tab::kYours},
    {"Save as preset, rename, remove", Panels::Tab::kYours},
    {"Copy command, fit stage, reset every mode", Panels::Tab::kTune},
    {"Size of pictures and films", Panels::Tab::kCapture},
    {"Film: format, frames a second, length, loop", Panels::Tab::kCapture},
    {"Print: paper, dpi, 16 bits, SVG", Panels::Tab::kCapture},
    {"Flipbook, sprite sheet, motion blur", Panels::Tab::kCapture},
    {"Transparent background, readouts", Panels::Tab::kCapture},
    {"Export the field for an engine", Panels::Tab::kCapture},
    {"How it works: the formula", Panels::Tab::kHow}};

std::string heading_of(const Param& row, const ParamTable& table) {
  return row.info().record >= 0 ? record_title(row.info(), table)
                                : group_title(row.info().key.substr(0, row.info().key.find('.')));
}

}  // namespace

void Finder::open() { open_ = wants_focus_ = true; }

bool Finder::matches(const std::string& text) const {
  std::string wanted = lower_case(typed_.data());
  if (const std::size_t at = wanted.find("color"); at != std::string::npos) wanted.replace(at, 5, "colour");
  const std::string searched = lower_case(text);
  return std::ranges::all_of(words_of(wanted, " "),
                             [&](std::string_view word) { return searched.find(word) != std::string::npos; });
}

int Finder::draw_parameters(App& app, const ChooseFile& choose_file) const {
  std::set<std::string> listed;
  // Those that are named so come before those that only mention it, and the idle ones last.
  for (int pass = 0; pass < 3; ++pass) {
    const ParamTable& table = app.editor.bound().params();
    const auto wanted = [&](const Param& row) {
      const Param::Info& info = row.info();
      if (!row.exists() || row.shown() == (pass == 2) || (info.kind == Param::Kind::kText && info.max > 1000) ||
          listed.contains(info.key))
        return false;
      const std::string names =
          fmt::format("{} {} {} {}", info.label, info.key, heading_of(row, table), fmt::join(info.choices, " "));
      return matches(pass == 0 ? names : names + " " + info.help);
    };
    std::string last_heading;
    controls_for(app.editor, wanted, choose_file, [&](const Param& row) {
      listed.insert(row.info().key);
      const std::string heading = heading_of(row, table) + (pass == 2 ? ": idle with these settings" : "");
      if (std::exchange(last_heading, heading) != heading)
        text(heading, pass == 2 ? theme::kQuiet : theme::kAccent, theme::fonts().small);
    });
  }
  return static_cast<int>(listed.size());
}

int Finder::draw_commands(App& app, Panels& panels) const {
  int found = 0;
  const auto offer = [&](const std::string& label) {
    if (!matches(label)) return false;
    ++found;
    return button(label, ImGui::GetContentRegionAvail().x);
  };
  for (const Shortcut& shortcut : shortcuts()) {
    if (offer(fmt::format("{} ({})", shortcut.does, shortcut.keys))) shortcut.run(app, panels);
  }
  for (const auto& [label, tab] : kOtherControls) {
    if (offer(std::string(label))) panels.show_tab(tab);
  }
  return found;
}

void Finder::draw(App& app, Panels& panels, const ChooseFile& choose_file) {
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(34));
  ImGui::InputTextWithHint("##find", "Find a control", typed_.data(), typed_.size(), ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemDeactivated() && escape_pressed()) close();
  ImGui::SameLine();
  if (icon_button(Icon::kRemove, "Close (Esc)", false, theme::kText, 26)) close();
  if (trimmed(typed_.data()).empty()) return note("Type a part of its name, its key or what it does.");
  const int parameters = draw_parameters(app, choose_file);
  if (parameters + draw_commands(app, panels) == 0) note("Nothing in this mode has those words.");
}

}  // namespace whorl::ui
