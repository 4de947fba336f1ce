#include "window/panels/menu.h"

#include <fmt/format.h>

#include <utility>

#include "modes/registry.h"
#include "window/panels/controls.h"
#include "window/panels/file_menu.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

constexpr float kMenuWidth = 290, kKeysWidth = 100;

/// The row of the shortcut that has these keys or, if it has none, these words.
void command_row(Commands& commands, std::string_view name, bool on = false) {
  for (const Shortcut& shortcut : shortcuts()) {
    if ((shortcut.keys.empty() ? shortcut.does : shortcut.keys) == name && menu_item(shortcut.does, shortcut.keys, on))
      commands.push_back(shortcut.command);
  }
}

void command_rows(Commands& commands, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) command_row(commands, name);
}

void help_row(std::string_view keys, std::string_view does) {
  text(key_words(keys), theme::kAccent, theme::fonts().strong);
  ImGui::SameLine(px(kKeysWidth));
  paragraph(does);
}

}  // namespace

void Menu::page_row(std::string_view label, Page page) {
  if (menu_page(label, page == Page::kFirst)) page_ = page;
}

void Menu::draw(LiveRun& run, FileBrowser& browser, Commands& commands, std::span<const Action> actions,
                Switches switches, const Room& bar) {
  if (std::exchange(opens_, false)) {
    ImGui::OpenPopup("menu");
    page_ = Page::kFirst;
  }
  const ImVec2 corner(bar.high.x, narrow() ? bar.low.y - gap() : bar.high.y + gap());
  if (!begin_menu("menu", corner, {1, narrow() ? 1.0f : 0.0f}, narrow() ? px(kMenuWidth) : bar.width())) return;
  const Page page = page_;
  if (page != Page::kFirst) {
    page_row("Back", Page::kFirst);
    rule(px(9));
  }
  if (page == Page::kFirst) {
    if (file_items(run, browser)) page_ = Page::kRecent;
    rule(px(9));
    command_rows(commands, {"Ctrl+Z", "Ctrl+Shift+Z"});
    rule(px(9));
    command_rows(commands, {"S", "R", "Ctrl+L"});
    rule(px(9));
    for (const Panel panel : {Panel::kYours, Panel::kSound, Panel::kFigures, Panel::kHow}) {
      if (menu_item(title_of(panel))) commands.emplace_back(panel);
    }
    command_row(commands, "P", switches.probe);
    command_rows(commands, {"Ctrl+F", "T"});
    rule(px(9));
    page_row("Scene", Page::kScene);
    page_row("Time", Page::kTime);
    page_row("View", Page::kView);
    rule(px(9));
    command_rows(commands, {"F1", "Ctrl+Q"});
  } else if (page == Page::kRecent) {
    recent_items(run);
  } else if (page == Page::kScene) {
    for (const Action& action : actions) {
      const std::string key = action.key ? capitalised({&action.key, 1}) : "";
      if (menu_item(action.label.empty() ? action.key_help : action.label, key, action.active)) run.act(action);
    }
    if (!actions.empty()) rule(px(9));
    command_rows(commands, {"Backspace", "N", "Copy command", "Fit stage", "Reset every mode"});
  } else if (page == Page::kTime) {
    command_row(commands, "Always show the timeline", switches.timeline);
    command_row(commands, "M", run.transport.slow);
    rule(px(9));
    command_rows(commands, {".", ",", "Right", "Left", "Home", "End"});
    rule(px(9));
    command_rows(commands, {"I", "O", "X"});
  } else {
    command_rows(commands, {"F11", "H", "Shift+S"});
  }
  if (page_ != page) ImGui::SetScrollY(0);
  end_menu();
}

void help() {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(6, 5));
  help_row("Drag", "Stirs, shakes or sheds");
  help_row("Right drag", "Orbits a 3D view; the wheel zooms");
  help_row("Two fingers", "Both stir; in 3D they orbit and zoom");
  help_row("Tab", "Goes to the next control");
  help_row("Esc", "Leaves it, or closes the panel");
  help_row(fmt::format("1 to {}", modes().size()), "Modes");
  static const std::vector<Action> kKeyedActions = [] {
    std::vector<Action> keyed;
    for (const ModeEntry& entry : modes()) {
      for (const Action& action : BoundMode({.mode = std::string(entry.name)}).mode().guide().actions) {
        if (action.key) keyed.push_back(action);
      }
    }
    return keyed;
  }();
  for (const Action& action : kKeyedActions) help_row(capitalised({&action.key, 1}), action.key_help);
  for (const Shortcut& shortcut : shortcuts()) {
    if (!shortcut.keys.empty()) help_row(shortcut.keys, shortcut.does);
  }
  ImGui::PopStyleVar();
  rule();
  note("A diamond beside a control makes a keyframe. Hold a finger on a control to read what it does.");
  note("Drop a song, a logo, a photo, a scene or a vector field on the window to open it.");
}

}  // namespace whorl::ui
