#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "modes/mode.h"

namespace whorl {

struct ModeEntry {
  std::string_view name;
  std::string_view summary;
  std::unique_ptr<Mode> (*make)();
};

/// In the order of the keys 1, 2, 3 and so on.
std::span<const ModeEntry> modes();
std::vector<std::string> mode_names();

/// Matches in any letter case. Throws InputError with the nearest name.
const ModeEntry& mode_named(std::string_view name);

}  // namespace whorl
