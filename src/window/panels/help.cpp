// The keys, and each mode's "How it works" card.
#include <fmt/format.h>

#include "core/resources.h"
#include "modes/registry.h"
#include "window/panels/panels.h"
#include "window/panels/widgets.h"
#include "window/shortcuts.h"

namespace whorl::ui {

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

void explanation(const App& app) {
  const Explanation card = app.editor.bound().mode().explain();
  ImGui::Dummy(px(0, 2));
  text(capitalised(app.editor.bound().name()), theme::kText, theme::fonts().title);
  paragraph(card.idea);
  heading("The formula, with your settings");
  for (const std::string& formula : card.formulas) paragraph(formula, theme::kAccent);
  heading("Try this");
  paragraph(card.to_try);
  heading("What the figures mean");
  for (const Readout& figure : app.trends.latest().figures) {
    if (figure.view == 0 && figure.value && !figure.detail) note(fmt::format("{}: {}", figure.label, figure.meaning));
  }
  heading("Source");
  note(card.source);
}

}  // namespace whorl::ui
