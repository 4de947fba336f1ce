#pragma once

#include "window/window.h"

namespace whorl {

/// Hosts a Window on the desktop, with threads, until the user quits. A bare launch remembers its settings. Throws
/// std::runtime_error if there is no display, or no OpenGL 3.3.
void run_window(const WindowOptions& options);

}  // namespace whorl
