#pragma once

// How the panels answer to a finger.
namespace whorl::ui {

/// In units of the layout. A press that moves no further is a tap.
inline constexpr float kTapReach = 8;

enum class Gesture {
  /// The pointer is a mouse.
  kMouse,
  /// A finger that has not yet moved.
  kTap,
  /// The same, for half a second.
  kHold,
  /// A drag is named for the way in which it set off.
  kAcross,
  kUpOrDown
};

void forget_fingers();
/// Call for each event that moves or presses the pointer.
void note_pointer(bool is_finger);
/// Call at the start of each frame.
void follow_finger();

/// Of the present press, or else the last one.
Gesture gesture();
inline bool by_finger() { return gesture() != Gesture::kMouse; }
/// The controls are large enough for a finger: once one has been used, and always in a narrow window.
bool sized_for_touch();
/// The least height of a control: 26 units for a mouse, and 44 for a finger.
float target_size();
/// Call at the start of a card or list that may scroll. A drag that scrolls it lets go of the control that it began on.
void scroll_by_finger();

}  // namespace whorl::ui
