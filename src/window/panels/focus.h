#pragma once

#include <imgui.h>

#include <string>
#include <string_view>
#include <vector>

// The keyboard's focus. Tab gives it to a control, and Esc or a click takes it away. While no control has it, Space and
// the arrows are shortcuts.
namespace whorl::ui {

/// The arrow keys that a control uses itself. The others move the focus.
enum class Arrows { kNone, kAcross, kAll };

/// A control, as it was drawn.
struct Target {
  ImGuiID id = 0;
  std::string label;
  ImVec2 low, high;
  /// Its card or list, and the part of the window in which that shows its controls.
  ImGuiID card = 0;
  ImVec2 card_low, card_high;
  /// How many menus and dialogues deep it lies.
  int depth = 0;
  Arrows arrows = Arrows::kNone;
};

void forget_focus();
/// Call these before and after a frame's panels. The second moves the focus.
void begin_targets();
void end_targets();
/// Those of the last frame that could be used: while a menu or dialogue is open, only its own. In the order of Tab.
const std::vector<Target>& targets();
/// The one that has the focus, or null.
const Target* focused_target();

/// Makes the last item a target, and draws the ring if it has the focus. Read its keys with key_pressed().
bool has_keyboard_focus(std::string_view label = {}, Arrows arrows = Arrows::kAll);
/// The same for a button. True if Enter or Space has pressed it.
bool pressed_by_key(std::string_view label);
/// Whether the text box that is about to be drawn should open: Tab has come to it, or Enter was pressed on it.
bool opened_by_key(ImGuiID box);
/// Call at the start of a panel's list: Page Up and Page Down scroll it.
void scroll_by_keys();

}  // namespace whorl::ui
