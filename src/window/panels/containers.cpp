// What controls stand on: cards, bars, the open panel and menus.
#include <algorithm>
#include <cmath>

#include "window/gui.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

/// A bar that is fainter takes no input.
constexpr float kFaintestUsable = 0.7f;
/// A fading bar is drawn again at only this many opacities, since each costs time with no graphics card.
constexpr float kOpacities = 6;
constexpr ImGuiWindowFlags kNoScrolling = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

}  // namespace

void begin_card(const char* name, ImVec2 at, ImVec2 pivot, ImVec2 size, ImGuiWindowFlags flags, float most_height) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos(at, ImGuiCond_Always, pivot);
  if (size.y == 0) {
    size.x = std::min(size.x, window.x - 2 * margin());
    ImGui::SetNextWindowSizeConstraints({0, 0},
                                        {FLT_MAX, std::max(std::min(most_height, window.y - 2 * margin()), px(32))});
  }
  ImGui::SetNextWindowSize(size);
  // ImGui's own navigation would compete with ours.
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_AlwaysAutoResize);
  scroll_by_finger();
}

float bar_padding() { return px(sized_for_touch() ? 2 : 4); }

bool begin_bar(const char* name, const Room& room, float opacity) {
  if (opacity <= 0) return false;
  const float padding = bar_padding();
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
  begin_card(name, room.low, {0, 0}, {room.width(), room.height()},
             kNoScrolling | (opacity < kFaintestUsable ? ImGuiWindowFlags_NoInputs : 0));
  ImGui::PopStyleVar();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, (room.height() - 2 * padding - ImGui::GetFontSize()) / 2});
  ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, ImGui::GetStyle().WindowRounding - padding);
  return true;
}

void end_bar(float opacity) {
  ImGui::PopStyleVar(3);
  if (const float shown = std::ceil(opacity * kOpacities) / kOpacities; shown < 1) {
    for (ImDrawVert& corner : ImGui::GetWindowDrawList()->VtxBuffer) {
      const auto alpha = static_cast<ImU32>(static_cast<float>(corner.col >> IM_COL32_A_SHIFT) * shown);
      corner.col = (corner.col & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
    }
  }
  ImGui::End();
}

bool begin_panel(std::string_view title, const std::string& list, const Room& ground, const Room& contents) {
  // Its ground runs past the window's edges, so that only the border and the corners that face the picture show.
  const float over = ImGui::GetStyle().WindowRounding;
  const ImVec2 corner = narrow() ? ImVec2(ground.low.x - 1, ground.low.y) : ImVec2(ground.low.x, ground.low.y - over);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, theme::kPanel);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  begin_card("panel", corner, {0, 0},
             {ground.high.x + (narrow() ? 1 : over) - corner.x, ground.high.y + over - corner.y},
             kNoScrolling | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  const float row = std::max(target_size(), px(34)), middle = contents.low.y + row / 2;
  text_at({contents.low.x, middle}, {0, 0.5f}, title, theme::kText, theme::fonts().title);
  ImGui::SetCursorScreenPos({contents.high.x - icon_width(26), std::round(middle - target_size() / 2)});
  const bool closed = icon_button(Icon::kRemove, "Close (Esc)", false, theme::kQuiet, 26);

  // The scroll bar lives in the padding, so the controls keep their width whether it shows or not.
  const float top = contents.low.y + row + px(narrow() ? 0 : 4);
  ImGui::SetCursorScreenPos({contents.low.x, top});
  ImGui::SetNextWindowContentSize({contents.width(), 0});
  ImGui::BeginChild(list.c_str(), {ground.high.x - contents.low.x, std::max(contents.high.y - top, 1.0f)}, false,
                    ImGuiWindowFlags_NoNav);
  scroll_by_finger();
  scroll_by_keys();
  return closed;
}

void end_panel() {
  ImGui::Dummy(px(0, 6));
  ImGui::EndChild();
  ImGui::End();
}

bool begin_menu(const char* name, ImVec2 at, ImVec2 pivot, float width) {
  if (!ImGui::IsPopupOpen(name)) return false;
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  width = std::min(width, window.x - 2 * margin());
  at.x = std::max(at.x, margin() + width * pivot.x);
  ImGui::SetNextWindowPos(at, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSizeConstraints({width, 0},
                                      {width, std::max((pivot.y > 0 ? at.y : window.y - at.y) - margin(), px(32))});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(6, 6));
  const bool open = ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar();
  if (!open) return false;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  scroll_by_finger();
  return true;
}

void end_menu() {
  if (escape_pressed()) ImGui::CloseCurrentPopup();
  ImGui::PopStyleVar();
  ImGui::EndPopup();
}

}  // namespace whorl::ui
