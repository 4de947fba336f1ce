#include "core/executor.h"

#include <utility>

namespace whorl {

Executor::~Executor() {
  while (!wait(1)) continue;
  const std::lock_guard lock(mutex_);
  closing_ = true;
  for (Worker& worker : workers_) worker.has_task.notify_one();
}

void Executor::run(std::function<void()> task) {
  if (is_inline()) return task();
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) {
    // If the system refuses a thread, the list must be left as it was.
    std::list<Worker> added(1);
    Worker& worker = added.front();
    worker.thread = std::jthread([this, &worker] { work(worker); });
    workers_.splice(workers_.end(), added);
    idle_.push_back(&worker);
  }
  idle_.back()->task = std::move(task);
  idle_.back()->has_task.notify_one();
  idle_.pop_back();
}

void Executor::work(Worker& worker) {
  std::unique_lock lock(mutex_);
  while (true) {
    worker.has_task.wait(lock, [&] { return closing_ || worker.task != nullptr; });
    if (closing_) return;
    lock.unlock();
    std::exchange(worker.task, nullptr)();
    lock.lock();
    idle_.push_back(&worker);
    task_ended_.notify_all();
  }
}

bool Executor::wait(double seconds) {
  std::unique_lock lock(mutex_);
  return task_ended_.wait_for(lock, std::chrono::duration<double>(seconds),
                              [this] { return idle_.size() == workers_.size(); });
}

}  // namespace whorl
