#pragma once

#include <string>
#include <vector>

#include "scene/scene.h"

namespace whorl {

/// The fewest characters of arguments that open this scene: a mode or preset, and what differs from it.
std::vector<std::string> shortest_arguments(const Scene& scene);

/// "whorl" and those arguments, quoted for a POSIX shell.
std::string shortest_command(const Scene& scene);

}  // namespace whorl
