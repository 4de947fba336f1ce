#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <future>
#include <list>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "core/parallel.h"

namespace whorl {

/// Runs tasks for the program that hosts Whorl. With threads, no task waits for another, since any of them may be stuck
/// in a long tick, a slow disk or a silent pipe. Inline, each task runs at once on the caller's thread.
class Executor {
 public:
  enum class Kind { kThreads, kInline };

  explicit Executor(Kind kind = Kind::kThreads) : kind_(kind) {}
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  /// Waits for every task.
  ~Executor();

  /// The token cancels the work; see CancelScope. Unlike std::async's, the future never blocks when it is dropped.
  template <typename Work>
  auto submit(const std::stop_token& token, Work work) {
    const auto task = std::make_shared<std::packaged_task<std::invoke_result_t<Work>()>>(std::move(work));
    auto future = task->get_future();
    run([task, token] {
      const CancelScope scope(token);
      (*task)();
    });
    return future;
  }

  /// False if a task is still running after this long.
  bool wait(double seconds);
  [[nodiscard]] bool is_inline() const { return kind_ == Kind::kInline; }

 private:
  struct Worker {
    std::function<void()> task;
    std::condition_variable has_task;
    std::jthread thread;
  };

  void run(std::function<void()> task);
  void work(Worker& worker);

  Kind kind_;
  std::mutex mutex_;
  bool closing_ = false;
  std::condition_variable task_ended_;
  /// The last to finish is the first to be used again, so that one tick after another stays on one thread.
  std::vector<Worker*> idle_;
  std::list<Worker> workers_;
};

/// Waits for this long at most. False for a future that has no task.
template <typename T>
bool is_ready(const std::future<T>& future, double seconds = 0) {
  return future.valid() && future.wait_for(std::chrono::duration<double>(seconds)) == std::future_status::ready;
}

}  // namespace whorl
