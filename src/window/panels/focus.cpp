#include "window/panels/focus.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "window/gui.h"
#include "window/panels/theme.h"

namespace whorl::ui {
namespace {

struct Focus {
  std::vector<Target> drawn, usable;
  /// For the panels and then for each open menu: the control that has the focus, or that was clicked last.
  std::vector<ImGuiID> by_depth{0};
  bool shown = false;
  /// The focus has just moved, and by Tab.
  bool arrived = false, tabbed = false;
  /// As the frame began.
  bool typing = false, in_menu = false;
} focus;

bool has_focus(ImGuiID id) {
  return focus.shown && std::ssize(focus.by_depth) == menu_depth() + 1 && focus.by_depth.back() == id;
}

bool enter_pressed() { return !focus.typing && key_pressed(ImGuiKey_Enter, false); }

/// The nearest in that direction on the same card, or else the same one.
const Target& neighbour_of(const Target& from, glm::vec2 way) {
  const auto centre = [](const Target& one) {
    return glm::vec2(one.low.x + one.high.x, one.low.y + one.high.y) / 2.0f;
  };
  const Target* best = &from;
  float least = FLT_MAX;
  for (const Target& one : focus.usable) {
    const glm::vec2 gap(std::max(one.low.x - from.high.x, from.low.x - one.high.x),
                        std::max(one.low.y - from.high.y, from.low.y - one.high.y));
    const float along = way.x != 0 ? gap.x : gap.y, aside = way.x != 0 ? gap.y : gap.x;
    const glm::vec2 offset = centre(one) - centre(from);
    if (one.card != from.card || along < -1 || glm::dot(offset, way) <= 0 || (way.x != 0 && aside >= 0)) continue;
    const float distance = along + glm::length(offset) / 100;
    if (distance >= least) continue;
    least = distance;
    best = &one;
  }
  return *best;
}

/// Where the keys of this frame send the focus from `from`, which is null if it has nowhere to start from.
const Target* moved_by_keys(const Target* from) {
  const ImGuiIO& io = ImGui::GetIO();
  const std::vector<Target>& all = focus.usable;
  focus.tabbed = key_pressed(ImGuiKey_Tab, false) && !io.KeyAlt && !io.KeyCtrl;
  if (focus.tabbed) {
    if (from == nullptr) return io.KeyShift ? &all.back() : &all.front();
    return &all[(from - all.data() + (io.KeyShift ? all.size() - 1 : 1)) % all.size()];
  }
  if (focus.typing || !(focus.shown || focus.in_menu)) return nullptr;
  for (const auto& [key, way] : {std::pair(ImGuiKey_UpArrow, glm::vec2(0, -1)),
                                 {ImGuiKey_DownArrow, {0, 1}},
                                 {ImGuiKey_LeftArrow, {-1, 0}},
                                 {ImGuiKey_RightArrow, {1, 0}}}) {
    if (!key_pressed(key)) continue;
    if (from == nullptr) return &all.front();
    if (from->arrows == Arrows::kNone || (from->arrows == Arrows::kAcross && way.x == 0))
      return &neighbour_of(*from, way);
  }
  return nullptr;
}

const Target* target_of(const std::vector<Target>& all, ImGuiID id) {
  const auto found = std::ranges::find(all, id, &Target::id);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace

void forget_focus() { focus = {}; }

void begin_targets() {
  focus.drawn.clear();
  focus.typing = ImGui::GetIO().WantTextInput;
  focus.in_menu = open_menus() > 0;
  if (ImGui::IsMouseClicked(0) || (!focus.in_menu && escape_pressed())) focus.shown = false;
}

void end_targets() {
  const int depth = open_menus();
  const bool same_menu = std::ssize(focus.by_depth) == depth + 1;
  focus.by_depth.resize(depth + 1);
  ImGuiID& id = focus.by_depth.back();
  const Target* before = target_of(focus.usable, id);
  const std::ptrdiff_t place_before = before && depth == 0 ? before - focus.usable.data() : 0;
  std::erase_if(focus.drawn, [depth](const Target& one) { return one.depth != depth; });
  std::swap(focus.drawn, focus.usable);
  focus.arrived = focus.tabbed = false;
  if (focus.usable.empty() && depth == 0) focus.shown = false;
  if (focus.usable.empty()) return;

  const Target* present = target_of(focus.usable, id);
  const Target* next = same_menu ? moved_by_keys(present) : nullptr;
  if (next != nullptr) let_go_of_item();
  // A control that has gone leaves the focus to the one in its place, and a menu opens on its first row.
  if (next == nullptr && present == nullptr && focus.shown)
    next = &focus.usable[std::min(place_before, std::ssize(focus.usable) - 1)];
  if (next == nullptr) return;
  id = next->id;
  focus.shown = focus.arrived = true;
}

const std::vector<Target>& targets() { return focus.usable; }
const Target* focused_target() { return focus.shown ? target_of(focus.usable, focus.by_depth.back()) : nullptr; }

bool has_keyboard_focus(std::string_view label, Arrows arrows) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const Target& target = focus.drawn.emplace_back(Target{last_item_id(), std::string(label), ImGui::GetItemRectMin(),
                                                         ImGui::GetItemRectMax(), card_id(), draw.GetClipRectMin(),
                                                         draw.GetClipRectMax(), menu_depth(), arrows});
  if (ImGui::IsItemActivated() && target.depth < std::ssize(focus.by_depth)) focus.by_depth[target.depth] = target.id;
  if (!has_focus(target.id)) return false;
  if (focus.arrived && (target.low.y < target.card_low.y || target.high.y > target.card_high.y))
    ImGui::SetScrollFromPosY((target.low.y + target.high.y) / 2 - ImGui::GetWindowPos().y);
  // It lies over the control, which is painted next, and over the edge of its card.
  ImDrawList& over = *ImGui::GetForegroundDrawList();
  const float width = theme::px(2);
  over.PushClipRect({target.card_low.x - 2 * width, target.card_low.y - width},
                    {target.card_high.x + 2 * width, target.card_high.y + width});
  over.AddRect({target.low.x - width / 2, target.low.y - width / 2},
               {target.high.x + width / 2, target.high.y + width / 2}, theme::kText, theme::px(7), 0, width);
  over.PopClipRect();
  return true;
}

bool pressed_by_key(std::string_view label) {
  return has_keyboard_focus(label, Arrows::kNone) &&
         (enter_pressed() || (!focus.typing && key_pressed(ImGuiKey_Space, false)));
}

bool opened_by_key(ImGuiID box) { return has_focus(box) && (focus.tabbed || enter_pressed()); }

void scroll_by_keys() {
  const int pages = (key_pressed(ImGuiKey_PageDown) ? 1 : 0) - (key_pressed(ImGuiKey_PageUp) ? 1 : 0);
  if (pages == 0 || focus.in_menu) return;
  ImGui::SetScrollY(std::max(ImGui::GetScrollY() + 0.8f * ImGui::GetWindowHeight() * static_cast<float>(pages), 0.0f));
}

}  // namespace whorl::ui
