#include "scene/track.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/text.h"
#include "formats/csv.h"
#include "formats/files.h"
#include "formats/numbers.h"
#include "formats/plain_text.h"
#include "scene/track_buttons.h"
#include "scene/track_time.h"

namespace whorl {
namespace {

struct PointerFlag {
  std::string_view word;
  bool PointerEvent::*member;
};
constexpr std::array<PointerFlag, 4> kPointerFlags = {{{"down", &PointerEvent::down},
                                                       {"right", &PointerEvent::right_click},
                                                       {"glides", &PointerEvent::glides},
                                                       {"jumps", &PointerEvent::jumps}}};

std::string_view take_word(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line = trimmed(line.substr(word.size()));
  return word;
}

PointerEvent pointer_event(std::string_view line, std::int64_t earliest) {
  PointerEvent event;
  event.tick = checked_whole_number("the pointer's tick", take_word(line), earliest, kMaxTicks);
  event.position.x = checked_float("x", take_word(line));
  event.position.y = checked_float("y", take_word(line));
  while (!line.empty()) {
    const std::string word = lower_case(take_word(line));
    const auto* flag =
        std::find_if(kPointerFlags.begin(), kPointerFlags.end(), [&](const auto& one) { return one.word == word; });
    if (flag == kPointerFlags.end()) {
      throw InputError("", in_quotes(word) + " follows a pointer's place, where only down, right, glides or jumps can");
    }
    event.*flag->member = true;
  }
  return event;
}

CsvColumns track_columns() {
  CsvColumns columns{.required = {"tick", "x", "y"}};
  columns.stand_ins["tick"] = TrackTime::other_headings();
  TrackButtons::add_columns(columns);
  for (const std::string axis : {"x", "y"}) {
    columns.stand_ins[axis] = {"mouse" + axis, "cursor" + axis,   "pointer" + axis, "client" + axis,
                               "page" + axis,  "screen" + axis,   "pos" + axis,     "position" + axis,
                               axis + "pos",   axis + "position", axis + "px",      axis + "coord"};
  }
  return columns;
}

}  // namespace

std::vector<PointerEvent> parse_track(std::string_view bytes, const std::string& name,
                                      std::vector<std::string>* notes) {
  struct Row {
    PointerEvent event;
    double moment;
    std::size_t line;
  };
  std::vector<Row> rows;
  TrackTime time;
  TrackButtons buttons;
  std::optional<bool> down;
  bool has_down_column = false;
  const auto read_row = [&](const CsvRow& row) {
    const TrackButtons::Change change = buttons.read(row);
    if (change.scroll) return;
    has_down_column = !row.heading("down").empty();
    // Loggers fill in the button only where it changes.
    if (change.down) down = change.down;
    const double moment = time.read(row);
    const PointerEvent event{.position = {checked_float("x", row.number("x")), checked_float("y", row.number("y"))},
                             .down = down.value_or(false),
                             .right_click = change.right_click,
                             .glides = true};
    rows.push_back({event, moment, row.line()});
  };
  read_csv(bytes, name, track_columns(), read_row, notes);
  if (!down && has_down_column)
    throw InputError(name, "down is empty in every row; fill it in, or remove the column to hold the button");
  // A track that never speaks of the button is one long drag.
  for (Row& row : rows) row.event.down = row.event.down || !down;
  if (const auto doubt = time.doubt(); doubt && notes) notes->push_back(name + ": " + *doubt);

  // A spreadsheet may have been sorted by another column.
  std::ranges::stable_sort(rows, {}, &Row::moment);
  std::vector<PointerEvent> events;
  for (Row& row : rows) {
    try {
      row.event.tick = time.tick_of(row.moment);
    } catch (const InputError& error) {
      throw error.at(at_line(name, row.line));
    }
    if (!events.empty() && events.back().tick == row.event.tick) {
      row.event.right_click = row.event.right_click || events.back().right_click;
      events.pop_back();
    }
    events.push_back(row.event);
  }
  return events;
}

std::string pointer_events_text(std::span<const PointerEvent> events) {
  std::string text;
  for (const PointerEvent& event : events) {
    fmt::format_to(std::back_inserter(text), "{} {} {}", event.tick, event.position.x, event.position.y);
    for (const PointerFlag& flag : kPointerFlags) {
      if (event.*flag.member) text.append(" ").append(flag.word);
    }
    text += '\n';
  }
  return text;
}

std::vector<PointerEvent> parse_pointer_events(std::string_view text, const std::string& name, std::size_t first_line) {
  std::vector<PointerEvent> events;
  for (std::size_t number = first_line; !text.empty(); ++number) {
    const std::string_view line = trimmed(take_line(text));
    try {
      if (!line.empty()) events.push_back(pointer_event(line, events.empty() ? 0 : events.back().tick + 1));
    } catch (const InputError& error) {
      throw error.at(at_line(name, number));
    }
  }
  return events;
}

}  // namespace whorl
