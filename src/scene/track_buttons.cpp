#include "scene/track_buttons.h"

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "formats/numbers.h"

namespace whorl {
namespace {

bool mentions(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

/// Whether an event like "Pressed", "mouseup" or "ACTION_DOWN" puts a button down or lets it go. A move does neither.
std::optional<bool> pressed_by(std::string_view event) {
  if (mentions(event, {"key"})) return std::nullopt;
  if (event.ends_with("up") || mentions(event, {"release", "touchend", "ended", "cancel"})) return false;
  if (event.ends_with("down") || mentions(event, {"press", "touchstart", "began"})) return true;
  return parse_switch(event);
}

}  // namespace

void TrackButtons::add_columns(CsvColumns& columns) {
  columns.optional.insert(columns.optional.end(), {"down", "right", "state", "button", "buttons"});
  columns.stand_ins["down"] = {"pressed",    "ispressed",  "isdown",   "mousedown", "mousepressed",
                               "buttondown", "leftbutton", "leftdown", "left",      "lmb",
                               "leftclick",  "clicked",    "click"};
  columns.stand_ins["state"] = {"buttonstate", "mousestate", "event", "eventtype", "action", "phase", "type", "status"};
  columns.stand_ins["button"] = {"mousebutton", "btn"};
}

TrackButtons::Change TrackButtons::read(const CsvRow& row) {
  const bool names_events =
      !row.heading("down").empty() || (!row.heading("state").empty() && row.heading("buttons").empty());
  Change change = names_events ? read_event(row) : read_held(row);
  change.right_click = change.right_click || (!row.text("right").empty() && row.on("right"));
  return change;
}

TrackButtons::Change TrackButtons::read_event(const CsvRow& row) {
  const std::string event = lower_case(row.text("state")), button = lower_case(row.text("button"));
  const std::string both = button + " " + event;
  if (mentions(both, {"scroll", "wheel"})) return {.scroll = true};
  std::optional<bool> pressed;
  if (!row.text("down").empty()) pressed = row.on("down");
  if (row.heading("down").empty()) pressed = pressed_by(event);
  // A browser numbers the right button 2.
  if (mentions(both, {"right", "rbutton"}) || button == "2") {
    const bool was_held = std::exchange(right_held_, pressed.value_or(right_held_));
    return {.right_click = right_held_ && !was_held};
  }
  if (mentions(both, {"middle", "mbutton"})) return {};
  if (!pressed && mentions(event, {"drag"}) && !right_held_ && !mentions(event, {"end"})) pressed = true;
  return {.down = pressed};
}

TrackButtons::Change TrackButtons::read_held(const CsvRow& row) {
  const char* column = row.heading("buttons").empty() ? "button" : "buttons";
  if (row.heading(column).empty()) return {};
  const std::string held = lower_case(row.text(column));
  // As a number, it is the sum of 1 for the left button and 2 for the right.
  const std::int64_t sum = parse_number(held) ? checked_whole_number(column, held, 0, 255) : 0;
  const bool was_held = std::exchange(right_held_, (sum & 2) != 0 || mentions(held, {"right"}));
  return {.down = (sum & 1) != 0 || mentions(held, {"left"}) || pressed_by(held).value_or(false),
          .right_click = right_held_ && !was_held};
}

}  // namespace whorl
