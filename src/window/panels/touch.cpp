#include "window/panels/touch.h"

#include <algorithm>
#include <cmath>

#include "window/gui.h"
#include "window/panels/layout.h"

namespace whorl::ui {
namespace {

constexpr float kHoldSeconds = 0.5f;

struct Touch {
  Gesture gesture = Gesture::kMouse;
  bool has_lifted = false, sized = false;
  /// The list that was pressed, and how far it had scrolled by then.
  ImGuiID list = 0;
  float scroll = 0;
} touch;

}  // namespace

void forget_fingers() { touch = {}; }

void note_pointer(bool is_finger) {
  if (is_finger != by_finger()) touch.gesture = is_finger ? Gesture::kTap : Gesture::kMouse;
}

void follow_finger() {
  if (ImGui::IsMouseClicked(0)) {
    touch.list = 0;
    if (by_finger()) touch.gesture = Gesture::kTap;
  }
  if (ImGui::IsMouseDown(0) && (touch.gesture == Gesture::kTap || touch.gesture == Gesture::kHold)) {
    const ImVec2 moved = ImGui::GetMouseDragDelta(0, 0);
    if (std::hypot(moved.x, moved.y) > px(kTapReach)) {
      touch.gesture = std::abs(moved.x) > std::abs(moved.y) ? Gesture::kAcross : Gesture::kUpOrDown;
    } else if (ImGui::GetIO().MouseDownDuration[0] > kHoldSeconds) {
      touch.gesture = Gesture::kHold;
    }
  }
  // The controls grow once the first finger has lifted, so that they do not move from under it.
  touch.sized = touch.has_lifted;
  touch.has_lifted = touch.has_lifted || (by_finger() && ImGui::IsMouseReleased(0));
}

Gesture gesture() { return touch.gesture; }
bool sized_for_touch() { return touch.sized || narrow(); }
float target_size() { return px(sized_for_touch() ? 44 : 26); }

void scroll_by_finger() {
  const ImGuiID list = ImGui::GetID("finger");
  if (ImGui::IsMouseClicked(0) && ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
    touch.list = list;
    touch.scroll = ImGui::GetScrollY();
  }
  if (touch.list != list || touch.gesture != Gesture::kUpOrDown || !ImGui::IsMouseDown(0)) return;
  if (ImGui::GetScrollMaxY() <= 0) return;
  let_go_of_item();
  ImGui::SetScrollY(std::max(touch.scroll - ImGui::GetMouseDragDelta(0, 0).y, 0.0f));
}

}  // namespace whorl::ui
