#include "scene/track.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/error.h"
#include "core/text.h"
#include "formats/csv.h"
#include "formats/files.h"
#include "formats/numbers.h"
#include "formats/plain_text.h"

namespace whorl {
namespace {

constexpr double kSecondsInDay = 86400;
/// Times that start later than this were read off a clock that was already running.
constexpr double kLatestStartSeconds = 600;
/// Seconds since 1970 have ten digits from 2001 to 2286, so a time past this shows its unit by its size.
constexpr double kLeastUnixTime = 1e9;

/// For a heading like "time (ms)" or "timestamp_us". Nothing if it names no unit.
std::optional<double> units_in_second(std::string_view heading) {
  const std::string word = CsvColumns::bare_heading(heading);
  const auto ends_in = [&](std::initializer_list<std::string_view> units) {
    return std::ranges::any_of(units, [&](std::string_view unit) { return word.ends_with(unit); });
  };
  if (ends_in({"ms", "msec", "millis", "milliseconds"})) return 1e3;
  if (ends_in({"us", "µs", "usec", "micros", "microseconds"})) return 1e6;
  if (ends_in({"ns", "nsec", "nanoseconds"})) return 1e9;
  if (ends_in({"s", "sec"}) && word != "timestamps") return 1;
  return std::nullopt;
}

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

/// Reads the column "tick" of a pointer track, which may count ticks or hold times as mouse loggers write them.
class TrackTime {
 public:
  /// The headings that stand for "tick", the best first.
  static std::vector<std::string> other_headings();

  /// The row's moment, for sorting and for tick_of. Rows come in the file's order. Throws InputError.
  double read(const CsvRow& row);

  /// Call this and doubt() after every row has been read. Throws InputError for a moment that is too late.
  [[nodiscard]] std::int64_t tick_of(double moment) const;
  /// What was assumed about the times, if they leave room for doubt.
  [[nodiscard]] std::optional<std::string> doubt() const;

 private:
  double read_time_of_day(std::string_view text);
  [[nodiscard]] double start() const;

  bool counts_ticks_ = false;
  /// Every time so far is a whole number of no stated unit.
  bool bare_whole_numbers_ = true;
  bool from_clock_ = false;
  std::optional<double> earliest_;
  double latest_ = 0, days_ = 0, last_time_of_day_ = 0;
};

/// Reads the mouse's buttons from a pointer track. A log either has their state in each row, as in the columns down,
/// right and buttons, or names what happened, as in "Left, Pressed" or "mouseup".
class TrackButtons {
 public:
  static void add_columns(CsvColumns& columns);

  struct Change {
    /// Nothing if the left button stays as it was.
    std::optional<bool> down;
    bool right_click = false;
    /// A turn of the wheel. Its row is skipped, since its x and y may not be the pointer's.
    bool scroll = false;
  };

  /// Rows come in the file's order. Throws InputError.
  Change read(const CsvRow& row);

 private:
  Change read_event(const CsvRow& row);
  Change read_held(const CsvRow& row);

  bool right_held_ = false;
};

std::vector<std::string> TrackTime::other_headings() {
  std::vector<std::string> headings;
  for (const std::string name : {"time", "timestamp", "t", "elapsed", "elapsedtime", "clienttimestamp", "datetime"}) {
    for (const char* unit : {"", "s", "sec", "seconds", "ms", "us", "ns"}) headings.push_back(name + unit);
  }
  headings.insert(headings.end(), {"seconds", "ms", "millis", "milliseconds"});
  return headings;
}

/// "16:42:58.125" or "42:58.1", after any date and before any time zone.
double TrackTime::read_time_of_day(std::string_view text) {
  const std::size_t start = text.find_last_of(" T", text.find(':')) + 1;
  std::string clock(text.substr(start, text.find_first_of("Z+-", start) - start));
  std::ranges::replace(clock, ',', '.');
  double seconds = 0;
  for (std::size_t at = 0; at <= clock.size();) {
    const std::size_t end = std::min(clock.find(':', at), clock.size());
    seconds = 60 * seconds + parse_number(clock.substr(at, end - at)).value_or(NAN);
    at = end + 1;
  }
  // The date is ignored, since its order of day and month is unknown. A clock that jumps back has passed midnight.
  if (seconds < last_time_of_day_ - kSecondsInDay / 2) ++days_;
  // The rows of the next pointer may start before midnight again.
  if (seconds > last_time_of_day_ + kSecondsInDay / 2 && days_ > 0) --days_;
  last_time_of_day_ = seconds;
  from_clock_ = from_clock_ || start > 0;
  return seconds + days_ * kSecondsInDay;
}

double TrackTime::read(const CsvRow& row) {
  const std::string_view heading = row.heading("tick"), text = row.text("tick");
  counts_ticks_ = CsvColumns::bare_heading(heading).starts_with("tick");
  if (counts_ticks_) return static_cast<double>(checked_whole_number("tick", row.number("tick"), 0, kMaxTicks));

  const bool clock = text.find(':') != std::string_view::npos;
  const std::optional<double> unit = clock ? 1 : units_in_second(heading);
  double seconds = clock ? read_time_of_day(text) : parse_number(row.number("tick")).value_or(NAN);
  if (!std::isfinite(seconds) || seconds < 0) {
    throw InputError(
        "", fmt::format("{} is {}, but must be a time from 0 on, like 1.25 or 16:42:58.125", heading, in_quotes(text)));
  }
  bare_whole_numbers_ = bare_whole_numbers_ && !unit && seconds == std::floor(seconds);
  seconds /= unit.value_or(1);
  while (!unit && seconds >= 1000 * kLeastUnixTime) seconds /= 1000;
  from_clock_ = from_clock_ || seconds >= kLeastUnixTime;
  earliest_ = std::min(earliest_.value_or(seconds), seconds);
  latest_ = std::max(latest_, seconds);
  return seconds;
}

double TrackTime::start() const {
  const double earliest = earliest_.value_or(0);
  return from_clock_ || earliest > kLatestStartSeconds ? earliest : 0;
}

std::int64_t TrackTime::tick_of(double moment) const {
  const double tick = counts_ticks_ ? moment : std::round((moment - start()) * kTicksPerSecond);
  if (tick > kMaxTicks) throw InputError("", fmt::format("the time is past the limit of {} ticks", kMaxTicks));
  return static_cast<std::int64_t>(tick);
}

std::optional<std::string> TrackTime::doubt() const {
  if (counts_ticks_ || from_clock_) return std::nullopt;
  if (bare_whole_numbers_ && latest_ - start() > 60) {
    return fmt::format(
        "its times were read as seconds, so it lasts {} s. If they are milliseconds, call the column time_ms.",
        latest_ - start());
  }
  if (start() > 0) return fmt::format("its times start at {} s, so it plays from its first row.", start());
  return std::nullopt;
}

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
    // NOLINTNEXTLINE(readability-qualified-auto): an array's iterator need not be a pointer.
    const auto flag =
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
