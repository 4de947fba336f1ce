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

constexpr std::string_view kPointerWord = "pointer=";

int pointer_number(std::string_view text) {
  return static_cast<int>(checked_whole_number("pointer", text, 0, kMostPointers - 1));
}

std::string_view take_word(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line = trimmed(line.substr(word.size()));
  return word;
}

PointerEvent pointer_event(std::string_view line, std::span<const PointerEvent> before) {
  const std::int64_t earliest = before.empty() ? 0 : before.back().tick;
  PointerEvent event;
  event.tick = checked_whole_number("the pointer's tick", take_word(line), earliest, kMaxTicks);
  event.position.x = checked_float("x", take_word(line));
  event.position.y = checked_float("y", take_word(line));
  while (!line.empty()) {
    const std::string word = lower_case(take_word(line));
    if (word.starts_with(kPointerWord)) {
      event.pointer = pointer_number(word.substr(kPointerWord.size()));
      continue;
    }
    const auto* flag =
        std::find_if(kPointerFlags.begin(), kPointerFlags.end(), [&](const auto& one) { return one.word == word; });
    if (flag == kPointerFlags.end()) {
      throw InputError(
          "", in_quotes(word) + " follows a pointer's place, where only down, right, glides, jumps or pointer=N can");
    }
    event.*flag->member = true;
  }
  for (auto other = before.rbegin(); other != before.rend() && other->tick == event.tick; ++other) {
    if (other->pointer == event.pointer)
      throw InputError("", fmt::format("the pointer's tick is {}, but pointer {} has a line for that tick already",
                                       event.tick, event.pointer));
  }
  return event;
}

CsvColumns track_columns() {
  CsvColumns columns{.required = {"tick", "x", "y"}, .optional = {"pointer"}};
  columns.stand_ins["pointer"] = {"finger"};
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
  std::array<TrackButtons, kMostPointers> buttons;
  std::array<std::optional<bool>, kMostPointers> down;
  bool has_down_column = false;
  const auto read_row = [&](const CsvRow& row) {
    const int pointer = row.heading("pointer").empty() ? 0 : pointer_number(row.number("pointer"));
    const TrackButtons::Change change = buttons[pointer].read(row);
    if (change.scroll) return;
    has_down_column = !row.heading("down").empty();
    // Loggers fill in the button only where it changes.
    if (change.down) down[pointer] = change.down;
    const double moment = time.read(row);
    const PointerEvent event{.position = {checked_float("x", row.number("x")), checked_float("y", row.number("y"))},
                             .down = down[pointer].value_or(false),
                             .right_click = change.right_click,
                             .glides = true,
                             .pointer = pointer};
    rows.push_back({event, moment, row.line()});
  };
  read_csv(bytes, name, track_columns(), read_row, notes);
  const bool several = std::ranges::any_of(rows, [](const Row& row) { return row.event.pointer > 0; });
  for (Row& row : rows) {
    if (down[row.event.pointer]) continue;
    if (has_down_column) {
      throw InputError(name,
                       fmt::format("down is empty in every row{}; fill it in, or remove the column to hold the button",
                                   several ? fmt::format(" of pointer {}", row.event.pointer) : ""));
    }
    // If no row mentions a pointer's button, it is held throughout.
    row.event.down = true;
  }
  if (const auto doubt = time.doubt(); doubt && notes) notes->push_back(name + ": " + *doubt);

  // A spreadsheet may have been sorted by another column.
  std::ranges::stable_sort(rows, {}, [](const Row& row) { return std::pair(row.event.pointer, row.moment); });
  std::vector<PointerEvent> events;
  for (Row& row : rows) {
    try {
      row.event.tick = time.tick_of(row.moment);
    } catch (const InputError& error) {
      throw error.at(at_line(name, row.line));
    }
    if (!events.empty() && events.back().tick == row.event.tick && events.back().pointer == row.event.pointer) {
      row.event.right_click = row.event.right_click || events.back().right_click;
      events.pop_back();
    }
    events.push_back(row.event);
  }
  std::ranges::stable_sort(events, {}, &PointerEvent::tick);
  return events;
}

std::string pointer_events_text(std::span<const PointerEvent> events) {
  std::string text;
  for (const PointerEvent& event : events) {
    fmt::format_to(std::back_inserter(text), "{} {} {}", event.tick, event.position.x, event.position.y);
    for (const PointerFlag& flag : kPointerFlags) {
      if (event.*flag.member) text.append(" ").append(flag.word);
    }
    if (event.pointer != 0) fmt::format_to(std::back_inserter(text), " {}{}", kPointerWord, event.pointer);
    text += '\n';
  }
  return text;
}

std::vector<PointerEvent> parse_pointer_events(std::string_view text, const std::string& name, std::size_t first_line) {
  std::vector<PointerEvent> events;
  for (std::size_t number = first_line; !text.empty(); ++number) {
    const std::string_view line = trimmed(take_line(text));
    try {
      if (!line.empty()) events.push_back(pointer_event(line, events));
    } catch (const InputError& error) {
      throw error.at(at_line(name, number));
    }
  }
  return events;
}

}  // namespace whorl
