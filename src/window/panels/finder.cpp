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
constexpr std::pair<std::string_view, Panel> kOtherControls[] = {
    {"Add a shape: picture, logo, photo, words, draw", Panel::kYours},
    {"Add a shape: disc, box, wing", Panel::kYours},
    {"Centre or fit a logo", Panel::kYours},
    {"Save as preset, rename, remove", Panel::kPresets},
    {"Sound: a song, music, a microphone, audio", Panel::kSound},
    {"Figures, readouts and plots", Panel::kFigures},
    {"Size of pictures and films", Panel::kCapture},
    {"Film: format, frames a second, length, loop, reverse", Panel::kCapture},
    {"Print: paper, dpi, 16 bits, SVG", Panel::kCapture},
    {"Flipbook, sprite sheet, motion blur", Panel::kCapture},
    {"Transparent background, readouts", Panel::kCapture},
    {"Export the field for an engine", Panel::kCapture},
    {"How it works: the formula", Panel::kHow}};

std::string heading_of(const Param& row, const ParamTable& table) {
  return row.info().record >= 0 ? record_title(row.info(), table)
                                : group_title(row.info().key.substr(0, row.info().key.find('.')));
}

}  // namespace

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
    const std::string keys = shortcut.keys.empty() ? "" : fmt::format(" ({})", key_words(shortcut.keys));
    if (offer(std::string(shortcut.does) + keys)) commands.push_back(shortcut.command);
  }
  for (const auto& [label, panel] : kOtherControls) {
    if (offer(std::string(label))) commands.emplace_back(panel);
  }
  return found;
}

bool Finder::draw(Editor& editor, Commands& commands, const ChooseFile& choose_file) {
  if (std::exchange(wants_focus_, false)) focus_next_entry();
  text_box("##Find", typed_, ImGui::GetContentRegionAvail().x, ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemDeactivated() && escape_pressed()) return false;
  if (trimmed(typed_.data()).empty()) {
    note("Type a part of its name, its key or what it does.");
  } else if (const int parameters = draw_parameters(editor, choose_file); parameters + draw_commands(commands) == 0) {
    note("Nothing in this mode has those words.");
  }
  return true;
}

}  // namespace whorl::ui
