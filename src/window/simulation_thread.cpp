#include "window/simulation_thread.h"

#include <fmt/format.h>

#include <utility>

#include "core/error.h"
#include "window/background.h"

namespace whorl {
namespace {

/// Runs the action. What goes wrong in it, short of being cancelled, becomes a message of the batch.
template <typename Action>
bool attempt_for(SnapshotBatch& batch, const Action& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    stop_if_cancelled();
    batch.messages.push_back({in_plain_words(error), true});
    return false;
  }
}

}  // namespace

std::shared_ptr<SimulationThread> SimulationThread::launch(LivePlayer::Opening opening, bool required) {
  auto thread = std::make_shared<SimulationThread>();
  thread->opening_ = std::move(opening);
  thread->required_ = required;
  start_thread([thread] { thread->work(); });
  return thread;
}

void SimulationThread::start(std::vector<Command> commands, std::vector<PointerSample> samples, Pacer::Due due) {
  commands_ = std::move(commands);
  samples_ = std::move(samples);
  due_ = due;
  current_ = 1 - current_;
  commands_begun_ = 0;
  const std::lock_guard lock(mutex_);
  working_ = true;
  changed_.notify_all();
}

bool SimulationThread::wait_until_idle(double seconds) {
  std::unique_lock lock(mutex_);
  return changed_.wait_for(lock, std::chrono::duration<double>(seconds), [this] { return !working_; });
}

SnapshotBatch& SimulationThread::batch() {
  if (failure_) std::rethrow_exception(failure_);
  return batches_[current_];
}

void SimulationThread::open(SnapshotBatch& batch) {
  if (!required_ && attempt_for(batch, [&] { live_.emplace(opening_); })) return;
  if (!required_) opening_.segment = {.scene = {.mode = opening_.segment.scene.mode}};
  live_.emplace(opening_);
}

void SimulationThread::fill(SnapshotBatch& batch) {
  batch.messages.clear();
  if (!live_) open(batch);
  LivePlayer& live = live_.value();
  live.begin(batch);
  for (const PointerSample& sample : samples_) live.point(sample);
  for (const Command& command : commands_) {
    stop_if_cancelled();
    ++commands_begun_;
    attempt_for(batch, [&] { replies_.push_back(command(live)); });
    if (live.player().broken()) live.recover();
  }
  if (attempt_for(batch, [&] { live.advance(due_); })) return;
  const std::size_t cause = batch.messages.size() - 1;
  live.recover();
  batch.halted = true;
  batch.messages[cause].text = fmt::format("The run is paused at {:.4g} s, since it could not go on: {}",
                                           seconds_at(live.player().tick()), batch.messages[cause].text);
  live.advance({});
}

void SimulationThread::work() {
  const CancelScope scope(stop_.get_token());
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, cancel_token(), [this] { return working_; })) {
    lock.unlock();
    try {
      fill(batches_[current_]);
    } catch (const std::exception&) {
      failure_ = std::current_exception();
    }
    lock.lock();
    working_ = false;
    changed_.notify_all();
  }
}

}  // namespace whorl
