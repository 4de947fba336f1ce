// The bar along the top, the hint line, and the list of keys.
#include <fmt/format.h>

#include "core/resources.h"
#include "modes/registry.h"
#include "window/panels/cards.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

void mode_buttons(LiveRun& run) {
  int key = 0;
  for (const ModeEntry& mode : modes()) {
    if (button(capitalised(mode.name), 0, mode.name == run.bound().name(), true)) run.show_mode(std::string(mode.name));
    tooltip(mode.summary, fmt::format("Key {}", ++key));
    ImGui::SameLine();
  }
}

void action_buttons(LiveRun& run, Commands& commands, bool probing, bool help_shown, float side) {
  const auto action = [side](Icon icon, std::string_view tip, bool chosen = false, ImU32 colour = theme::kText) {
    const bool clicked = icon_button(icon, tip, chosen, colour, side);
    ImGui::SameLine();
    return clicked;
  };
  const auto gap = [] { ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(12)); };
  Transport& transport = run.transport;
  if (action(Icon::kProbe, "Probe the flow: its velocity, divergence and curl (P)", probing))
    commands.emplace_back(WindowCommand::kProbe);
  if (action(transport.paused ? Icon::kPlay : Icon::kPause, "Pause or play (Space)", transport.paused))
    transport.paused = !transport.paused;
  if (action(Icon::kStep, "One tick (.)")) run.step_once();
  if (action(Icon::kSlow, "Slow motion (M)", transport.slow)) transport.slow = !transport.slow;
  if (action(Icon::kRestart, "Restart (Backspace)")) run.restart();
  if (action(Icon::kDice, "New seed (N)")) run.new_seed();
  if (action(Icon::kUndo, "Undo (Ctrl+Z). Ctrl+Shift+Z redoes.", false, run.can_undo() ? theme::kText : theme::kQuiet))
    run.undo();
  gap();
  if (action(Icon::kCamera, "Save a picture (S)")) commands.emplace_back(WindowCommand::kPicture);
  if (action(run.filming() ? Icon::kStop : Icon::kRecord, "Record a film, or stop (R)", false,
             run.filming() ? theme::kAlarm : theme::kText))
    commands.emplace_back(WindowCommand::kRecord);
  gap();
  if (action(Icon::kTour, "Tour the best presets (T)")) run.set_touring(true);
  if (action(Icon::kHide, "Hide the panels (H)")) {
    commands.emplace_back(WindowCommand::kPanels);
    run.messages.say("H brings the panels back.");
  }
  if (action(Icon::kFull, "Full screen (F11)")) commands.emplace_back(WindowCommand::kFullScreen);
  if (action(Icon::kHelp, "Help (F1)", help_shown)) commands.emplace_back(WindowCommand::kHelp);
}

void mode_actions(Editor& editor) {
  for (const Action& action : editor.bound().mode().actions()) {
    if (action.label.empty()) continue;
    if (button(action.label, 0, action.active)) editor.set(action.settings);
    tooltip(action.help, action.key ? "Key " + capitalised({&action.key, 1}) : "");
    ImGui::SameLine();
  }
  if (ImGui::GetCursorPosX() > px(8)) ImGui::SameLine(0, px(12));
}

}  // namespace

void mode_bar(LiveRun& run, Commands& commands, bool probing, bool help_shown) {
  constexpr float kActions = 13;
  const float width = ImGui::GetIO().DisplaySize.x;
  const float side = width < px(670) ? 17 : width < px(730) ? 19 : width < px(940) ? 26 : 32;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(12, 9));
  begin_card("bar", {0, 0}, {0, 0}, {width, px(kBarHeight)},
             ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar(3);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(2, 4));
  if (width >= px(810)) {
    text_at(px(16, kBarHeight / 2), {0, 0.5f}, "Whorl", theme::kText, theme::fonts().title);
    ImGui::SetCursorPosX(px(82));
  }
  mode_buttons(run);
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), width - kActions * (px(side) + px(2)) - px(34)));
  action_buttons(run, commands, probing, help_shown, side);
  ImGui::PopStyleVar();
  ImGui::End();
}

bool hint_line(LiveRun& run, bool probing, float right) {
  const float margin = px(kMargin);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(8, 6));
  begin_card("hint", {margin, ImGui::GetIO().DisplaySize.y - margin - timeline_room()}, {0, 1}, {0, 0},
             ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
  const int views = run.bound().mode().traits().views;
  if (run.bound().mode().staging.probe.pinned) {
    if (button("Unpin the probe")) run.set("probe.pinned", false);
    ImGui::SameLine();
  }
  mode_actions(run);
  const std::string_view hint =
      probing ? "Point to read the flow, and click to pin the probe. Esc puts it down." : run.bound().mode().hint();
  const float room = right - margin - ImGui::GetCursorPosX() - px(16);
  ImGui::SetCursorPos({ImGui::GetCursorPosX() + px(4), ImGui::GetCursorPosY() + px(5)});
  paragraph(hint, theme::kText, nullptr, std::max(room, px(60)));
  ImGui::SameLine(0, 0);
  ImGui::Dummy(px(4, 21));
  ImGui::End();
  return run.bound().mode().traits().views > views;
}

void help(bool& shown) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const bool two_columns = window.x >= px(740);
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::SetNextWindowFocus();
  begin_card("help", {window.x / 2, window.y / 2}, {0.5f, 0.5f}, px(two_columns ? 720 : 420, 0));
  text(fmt::format("Whorl {}", version()), theme::kText, theme::fonts().title);
  ImGui::SameLine(px(two_columns ? 640 : 340));
  if (button("Close", px(66))) shown = false;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(6, 4));
  std::vector<std::pair<std::string, std::string_view>> rows;
  const auto row = [&](std::string_view keys, std::string_view does) { rows.emplace_back(keys, does); };
  row("Drag", "Stirs, shakes or sheds, as the hint says");
  row("Right drag", "Orbits a 3D view; the wheel zooms");
  row("Two fingers", "Both stir; in 3D they orbit and zoom");
  row(fmt::format("1 to {}", modes().size()), "Modes");
  for (const ModeEntry& entry : modes()) {
    for (const Action& action : BoundMode({.mode = std::string(entry.name)}).mode().actions()) {
      if (action.key) row(capitalised({&action.key, 1}), action.key_help);
    }
  }
  for (const Shortcut& shortcut : shortcuts()) row(shortcut.keys, shortcut.does);
  const std::size_t lines = two_columns ? (rows.size() + 1) / 2 : rows.size();
  for (std::size_t line = 0; line < lines; ++line) {
    for (std::size_t index = line; index < rows.size(); index += lines) {
      if (index > line) ImGui::SameLine(px(410));
      text(rows[index].first, theme::kAccent, theme::fonts().strong);
      ImGui::SameLine(px(index > line ? 520 : 120));
      text(rows[index].second);
    }
  }
  ImGui::PopStyleVar();
  note("A diamond beside a control makes a keyframe. On the timeline, drag its mark, right-click it, or press Delete.");
  note("Drop a logo, a photo, a scene or a vector field on the window to open it.");
  ImGui::End();
}

}  // namespace whorl::ui
