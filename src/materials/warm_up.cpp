#include "materials/warm_up.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/units.h"
#include "materials/lives.h"

namespace whorl {

void WarmUp::Given::add_note(std::string_view mode, Readouts& readouts) const {
  if (!shortened) return;
  readouts.notes.push_back(
      fmt::format("To start quickly, this large scene was warmed up for {:.2g} s. Set {}.warm_up for longer.",
                  seconds_at(ticks), mode));
}

void WarmUp::declare(ParamTable& table, const std::string& mode, std::string_view purpose) {
  table.add(mode + ".warm_up", seconds)
      .range(-1, 30)
      .unit("s")
      .restarts()
      .help(fmt::format("Simulated before tick 0, so that {}. -1 is automatic.", purpose));
  table.add(mode + ".auto_warm_up", automatic_seconds)
      .label("Automatic warm-up")
      .range(0, 30)
      .unit("s")
      .restarts()
      .shown_if([this] { return seconds < 0; })
      .help("The longest automatic warm-up. A scene that would be slow to start gets less, with a note.");
}

WarmUp::Given WarmUp::given(std::int64_t affordable_ticks) const {
  if (seconds >= 0) return {whole_ticks(seconds)};
  const std::int64_t wanted = whole_ticks(automatic_seconds);
  return {std::min(wanted, affordable_ticks), affordable_ticks < wanted};
}

}  // namespace whorl
