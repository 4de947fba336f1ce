#include "platform/stopping.h"

#include <atomic>
#include <chrono>
#include <cstdint>

#include "core/parallel.h"

namespace whorl {
namespace {

/// When the first signal came, in milliseconds, or 0.
std::atomic<std::int64_t> first_signal_at = 0;
std::atomic<bool> interrupted = false;
std::atomic<int> quit_signal_count = 0;

/// `timeout`, GNU parallel and a closing terminal signal twice in quick succession, which is one request.
bool is_second_request() {
  const std::int64_t now = 1 + std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  if (first_signal_at == 0) first_signal_at = now;
  return now - first_signal_at >= 1000;
}

}  // namespace

bool note_interrupt() {
  interrupted = true;
  return is_second_request();
}

bool note_quit_signal() {
  const int count = is_second_request() ? 2 : 1;
  return quit_signal_count.exchange(count) < count && count == 2;
}

void stop_if_interrupted() {
  stop_if_cancelled();
  if (interrupted) throw Interrupted();
}

int quit_signals() { return quit_signal_count; }

void forget_quit_signals() {
  first_signal_at = 0;
  quit_signal_count = 0;
}

}  // namespace whorl
