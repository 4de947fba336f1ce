#pragma once

#include <optional>

#include "window/panels/theme.h"

// Where the bars and the open panel stand in the window.
namespace whorl::ui {

using theme::px;

/// A rectangle of the window.
struct Room {
  ImVec2 low, high;

  [[nodiscard]] float width() const { return high.x - low.x; }
  [[nodiscard]] float height() const { return high.y - low.y; }
  [[nodiscard]] float middle() const { return (low.x + high.x) / 2; }
  [[nodiscard]] bool holds(ImVec2 point) const {
    return point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y;
  }
  /// These give up a strip, and the gap between it and the rest.
  Room take_top(float strip);
  Room take_bottom(float strip);
};

/// The modes and the buttons do not fit on one line. The buttons are then at the bottom, and the panel is a sheet.
bool narrow();
/// Between a card and the window's edge, and between two cards.
float margin();
float gap();
float bar_height();
/// Of a card of text in the picture, such as the formula box.
float card_width(const Room& room);

/// A part that is not wanted, or for which the window is too small, has no room.
struct Layout {
  struct Wanted {
    bool panel = false;
    /// The height of its row.
    std::optional<float> timeline;
    bool sliders = false;
    /// A capture is being composed, so only the timeline comes near the picture.
    bool composing = false;
  };

  explicit Layout(Wanted wanted);

  Room buttons;
  std::optional<Room> modes, timeline;
  /// The readout, and the mode's actions and sliders. In a narrow window the sliders have a row of their own,
  /// which they give up to the timeline.
  std::optional<Room> dock, sliders;
  /// The panel's ground, which runs under the buttons, and the part for its title and controls.
  std::optional<Room> panel;
  Room contents;
  /// Where the picture's subject should lie.
  Room stage;
  /// What the bars and the panel leave.
  Room free;
};

}  // namespace whorl::ui
