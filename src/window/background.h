#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>

#include "core/parallel.h"

// Threads that the window never joins, since any of them may be stuck in a long tick, a slow disk or a silent pipe.
// Only the window's own thread calls these.
namespace whorl {

void start_thread(std::function<void()> work);
/// False if some are still running after this long.
bool wait_for_threads(double seconds);

/// Runs the work on a new thread, which the token cancels. Unlike std::async's, its future never blocks when dropped.
template <typename Work>
auto in_background(const std::stop_token& token, Work work) {
  const auto task = std::make_shared<std::packaged_task<std::invoke_result_t<Work>()>>(std::move(work));
  auto future = task->get_future();
  start_thread([task, token] {
    const CancelScope scope(token);
    (*task)();
  });
  return future;
}

template <typename T>
bool is_ready(const std::future<T>& future) {
  return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace whorl
