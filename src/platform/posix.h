#pragma once

namespace whorl {

/// Lets the pipe hold more, where the system allows: each filling of it is a switch between two programs.
void widen_pipe(int end);

}  // namespace whorl
