#include "scene/track_time.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "formats/numbers.h"
#include "scene/track.h"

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

}  // namespace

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
  // The date's order of day and month is anyone's guess, so midnight is known by the clock's leap back.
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

}  // namespace whorl
