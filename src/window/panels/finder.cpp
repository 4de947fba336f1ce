#include "window/panels/finder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "window/gui.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

/// The controls that are neither a parameter nor a key.
constexpr std::pair<std::string_view, Tab> kOtherControls[] = {
    {"Add a shape: picture, logo, photo, words, draw", Tab::kYours},
    {"Add a shape: disc, box, wing", Tab::kYours},
    {"Save as preset, rename, remove", Tab::kYours},
    {"Copy command, fit stage, reset every mode", Tab::kTune},
    {"Size of pictures and films", Tab::kCapture},
    {"Film: format, frames a second, length, loop", Tab::kCapture},
    {"Print: paper, dpi, 16 bits, SVG", Tab::kCapture},
    {"Flipbook, sprite sheet, motion blur", Tab::kCapture},
    {"Transparent background, readouts", Tab::kCapture},
    {"Export the field for an engine", Tab::kCapture},
    {"How it works: the formula", Tab::kHow}};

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

int Finder::draw_parameters(Editor& editor, const ChooseFile& choose_file) const {
  std::set<std::string> listed;
  // First come matches by name, then matches in the help, and last the controls that do nothing just now.
  for (int pass = 0; pass < 3; ++pass) {
    const ParamTable& table = editor.bound().params();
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
    controls_for(editor, wanted, choose_file, [&](const Param& row) {
      listed.insert(row.info().key);
      const std::string heading = heading_of(row, table) + (pass == 2 ? ": idle with these settings" : "");
      if (std::exchange(last_heading, heading) != heading)
        text(heading, pass == 2 ? theme::kQuiet : theme::kAccent, theme::fonts().small);
    });
  }
  return static_cast<int>(listed.size());
}

int Finder::draw_commands(Commands& commands) const {
  int found = 0;
  const auto offer = [&](const std::string& label) {
    if (!matches(label)) return false;
    ++found;
    return button(label, ImGui::GetContentRegionAvail().x);
  };
  for (const Shortcut& shortcut : shortcuts()) {
    if (offer(fmt::format("{} ({})", shortcut.does, shortcut.keys))) commands.push_back(shortcut.command);
  }
  for (const auto& [label, tab] : kOtherControls) {
    if (offer(std::string(label))) commands.emplace_back(tab);
  }
  return found;
}

void Finder::draw(Editor& editor, Commands& commands, const ChooseFile& choose_file) {
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(34));
  ImGui::InputTextWithHint("##find", "Find a control", typed_.data(), typed_.size(), ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemDeactivated() && escape_pressed()) close();
  ImGui::SameLine();
  if (icon_button(Icon::kRemove, "Close (Esc)", false, theme::kText, 26)) close();
  if (trimmed(typed_.data()).empty()) return note("Type a part of its name, its key or what it does.");
  const int parameters = draw_parameters(editor, choose_file);
  if (parameters + draw_commands(commands) == 0) note("Nothing in this mode has those words.");
}

}  // namespace whorl::ui
