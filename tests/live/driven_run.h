#pragma once

#include <gmock/gmock.h>

#include "live/live_run.h"
#include "support/run.h"

namespace whorl {

struct OneThread {
  Executor inline_executor{Executor::Kind::kInline};
};

/// A live run with a test for its host: no window, no second thread, and a clock that counts frames. It starts paused.
class DrivenRun : OneThread, public LiveRun {
 public:
  explicit DrivenRun(const Scene& scene, const LiveOptions& options = {}) : LiveRun(inline_executor, scene, options) {
    transport.paused = true;
    frame();
  }

  TickBatch* frame() {
    TickBatch* batch = advance({.now = seconds_at(++frames_)});
    if (batch != nullptr) report = batch->report;
    jobs.advance(messages);
    return batch;
  }

  /// Until every command has had its outcome. That ends the gesture too.
  void settle() {
    transport.paused = true;
    do frame();
    while (!at_rest());
    end_gesture();
  }

  void step() {
    step_once();
    frame();
  }

  /// Changes it while the run plays, and pauses again.
  bool perform(std::string_view key, const Value& value) {
    transport.paused = false;
    const bool accepted = set(key, value);
    transport.paused = true;
    return accepted;
  }

  /// With a height, the mouse drags along it.
  void play_to(std::int64_t tick, std::optional<float> drag_y = {}) {
    for (settle(); clip().tick < tick; step()) {
      if (drag_y) point({.position = {10 * clip().tick % 1200, *drag_y}, .down = true});
    }
  }

  /// Presses, drags along this height, and lets go in the last of these ticks.
  void drag_for(std::int64_t ticks, float y) {
    settle();
    for (std::int64_t i = 1; i <= ticks; ++i, step())
      point({.position = {500 + 9 * std::min(i, ticks - 1), y}, .down = i < ticks, .jumps = i == 1});
    settle();
  }

  /// The player's own, with its hash.
  Take take() {
    auto answer = simulation().ask([](LivePlayer& live) { return live.player().take(); });
    settle();
    return answer.get();
  }
  Take take_at(std::int64_t tick) {
    seek(tick);
    return take();
  }

  /// In the simulation, once all has settled.
  Value value(std::string_view key) {
    settle();
    return BoundMode(report.scene).params().at(key).get();
  }

  std::string said() {
    std::string all;
    for (const Message& message : messages.recent()) all += message.text + "\n";
    return all;
  }

  /// Of the last batch.
  BatchReport report;

 private:
  std::int64_t frames_ = 0;
};

}  // namespace whorl
