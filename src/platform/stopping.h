#pragma once

#include <stdexcept>

// Requests from outside to stop: Ctrl+C, a signal to terminate, or a terminal that closes.
namespace whorl {

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted; any unfinished file was discarded, and earlier files are kept") {}
};

/// From now on Ctrl+C, and a request to terminate, make stop_if_interrupted throw, so that destructors tidy up. If that
/// takes over a second, another Ctrl+C ends the program outright.
void catch_interrupts();
/// It also throws Cancelled, in a CancelScope that has been stopped.
void stop_if_interrupted();

/// For the window, which saves before it quits: from now on those signals are only counted. Two within a second count
/// as one. After the second, the program has two seconds to end by itself.
void count_quit_signals();
int quit_signals();
void forget_quit_signals();

/// For each system's signal handlers, and async-signal-safe. True for a second request, which should end the program.
bool note_interrupt();
bool note_quit_signal();

}  // namespace whorl
