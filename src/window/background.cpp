#include "window/background.h"

#include <cstdlib>
#include <list>
#include <thread>
#include <utility>

namespace whorl {
namespace {

struct Running {
  /// Ready once the thread has let go of all that it held, so that joining it is quick.
  std::future<void> done;
  std::jthread thread;
};

std::list<Running> running_threads;

/// Xlib calls exit() when the display goes away. The threads have not been told to stop then, so a join would hang.
const struct LeaveWithoutJoining {
  ~LeaveWithoutJoining() {
    if (!wait_for_threads(1)) std::_Exit(EXIT_FAILURE);
  }
} leave_without_joining;

void join_those_done() {
  running_threads.remove_if([](const Running& running) { return is_ready(running.done); });
}

}  // namespace

void start_thread(std::function<void()> work) {
  join_those_done();
  std::packaged_task<void()> task([work = std::move(work)]() mutable { std::exchange(work, nullptr)(); });
  running_threads.push_back({task.get_future(), std::jthread(std::move(task))});
}

bool wait_for_threads(double seconds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  for (const Running& running : running_threads) running.done.wait_until(deadline);
  join_those_done();
  return running_threads.empty();
}

}  // namespace whorl
