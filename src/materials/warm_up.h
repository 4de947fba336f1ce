#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/params.h"
#include "core/readouts.h"

namespace whorl {

/// How long a mode simulates before tick 0. A length that the user gives is done in full, whatever it costs. The
/// automatic one is shorter for a costly scene, so that it still starts at once.
struct WarmUp {
  /// The ticks that a run was given, and whether that was less than the automatic length aims at.
  struct Given {
    std::int64_t ticks = 0;
    bool shortened = false;

    /// Tells the user if it was shortened.
    void add_note(std::string_view mode, Readouts& readouts) const;
  };

  /// Below 0 for automatic.
  float seconds = -1;
  float automatic_seconds = 0;

  /// `purpose` ends the sentence "Simulated before tick 0, so that".
  void declare(ParamTable& table, const std::string& mode, std::string_view purpose);
  [[nodiscard]] Given given(std::int64_t affordable_ticks) const;
};

}  // namespace whorl
