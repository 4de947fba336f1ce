#pragma once

#include <string>
#include <vector>

#include "scene/take.h"

namespace whorl {

struct Source {
  Take take;
  /// Things that the user should be told, such as that a PNG holds only settings.
  std::vector<std::string> notes;
};

/// Opens a mode, a preset, a scene file, a PNG that Whorl wrote, or a vector field file. Throws InputError.
Source open_source(const std::string& source);

}  // namespace whorl
