// The bars along the top and the bottom, and the hint.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "modes/registry.h"
#include "window/panels/cards.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

// In units of the layout.
constexpr float kNarrowestSlider = 116, kWidestSlider = 168, kAroundMode = 24;

}  // namespace

void mode_bar(LiveRun& run, Room room, float opacity) {
  std::vector<std::string> labels;
  float width = 2 * bar_padding();
  for (const ModeEntry& mode : modes())
    width += text_width(labels.emplace_back(capitalised(mode.name))) + px(kAroundMode);
  if (!narrow()) room.high.x = std::min(room.high.x, room.low.x + width);
  if (!begin_bar("modes", room, opacity)) return;
  const std::vector<float> widths = shared_widths(labels, 0);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const ModeEntry& mode = modes()[i];
    if (button(labels[i], widths[i], mode.name == run.bound().name(), true)) run.show_mode(std::string(mode.name));
    tooltip(mode.summary, fmt::format("Key {}", i + 1));
    ImGui::SameLine();
  }
  end_bar(opacity);
}

bool button_bar(LiveRun& run, Commands& commands, Panel open, const Room& room, float opacity) {
  constexpr std::array kPanels{Panel::kPresets, Panel::kTune, Panel::kCapture};
  static const std::vector<std::string> kLabels{"Presets", "Tune", "Capture", "Pause", "Menu"};
  if (!begin_bar("buttons", room, opacity)) return false;
  const std::vector<float> widths = shared_widths(kLabels, 0);
  for (std::size_t i = 0; i < kPanels.size(); ++i) {
    if (button(kLabels[i], widths[i], open == kPanels[i], true)) commands.emplace_back(kPanels[i]);
    ImGui::SameLine();
  }
  bool& paused = run.transport.paused;
  // The two words are one control, which keeps the keyboard's focus.
  if (button(paused ? "Play" : "Pause", widths[3], false, true, "pause")) paused = !paused;
  tooltip("A pause brings up the timeline.", "Key Space");
  ImGui::SameLine();
  const bool menu = button("Menu", widths[4], false, true);
  end_bar(opacity);
  return menu;
}

float dock(Editor& editor, const char* name, std::span<const Action> actions, std::vector<const Param*> constants,
           Room room, float opacity) {
  float spare = room.width() - 2 * bar_padding();
  if (spare < px(kNarrowestSlider) * static_cast<float>(constants.size())) constants.clear();
  const auto sliders = static_cast<float>(constants.size());
  spare -= px(kNarrowestSlider) * sliders;
  std::vector<const Action*> offered;
  for (const Action& action : actions) {
    if (action.label.empty() || button_width(action.label) > spare) continue;
    spare -= button_width(action.label);
    offered.push_back(&action);
  }
  if (offered.empty() && constants.empty()) return 0;
  float extra = constants.empty() ? 0 : std::floor(spare / sliders);
  if (!narrow()) extra = std::min(extra, px(kWidestSlider - kNarrowestSlider));
  if (!narrow() || constants.empty()) room.low.x += std::floor(spare - extra * sliders);

  if (!begin_bar(name, room, opacity)) return room.width();
  for (const Action* action : offered) {
    if (button(action->label, 0, action->active, true, action->help)) editor.act(*action);
    tooltip(action->help, action->key ? "Key " + capitalised({&action->key, 1}) : "");
    ImGui::SameLine();
  }
  if (!offered.empty() && !constants.empty()) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled({at.x + px(2), room.low.y + px(11)}, {at.x + px(3), room.high.y - px(11)},
                                              theme::kWellHovered);
  }
  for (const Param* constant : constants) {
    constant_slider(editor, *constant, px(kNarrowestSlider) + extra);
    ImGui::SameLine();
  }
  end_bar(opacity);
  return room.width();
}

bool hint_line(std::string_view hint, std::string_view answer, Room& room) {
  const float most = room.width() - px(28) - (answer.empty() ? 0 : button_width(answer) + px(6));
  if (most < px(100) || room.height() < 2 * bar_height()) return false;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(14, answer.empty() ? 7 : 5));
  // A picture's subject is mostly in the middle.
  begin_card("hint", {narrow() ? room.middle() : room.low.x, room.high.y}, {narrow() ? 0.5f : 0, 1}, {0, 0},
             answer.empty() ? ImGuiWindowFlags_NoInputs : 0);
  ImGui::PopStyleVar();
  if (!answer.empty() && text_width(hint) < most) ImGui::AlignTextToFramePadding();
  paragraph(hint, theme::kText, nullptr, most);
  bool answered = false;
  if (!answer.empty()) {
    ImGui::SameLine();
    answered = button(answer);
  }
  room.take_bottom(ImGui::GetWindowHeight());
  ImGui::End();
  return answered;
}

}  // namespace whorl::ui
