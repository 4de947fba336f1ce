#pragma once

#include <mutex>
#include <optional>
#include <span>

#include "sound/analyser.h"

namespace whorl {

/// Between a microphone and a simulation, each on its own thread. It keeps the last 42 ms of samples, and no more.
class Ear {
 public:
  /// Mono samples, as the device gives them.
  void hear(std::span<const float> samples, int rate) {
    const std::lock_guard lock(mutex_);
    if (!analyser_ || analyser_->rate() != rate) analyser_.emplace(rate);
    analyser_->hear(samples, [] {});
    if (!samples.empty()) ticks_unfed_ = 0;
  }

  /// See Analyser.
  Sound next_tick() {
    // Some devices send nothing while nothing plays.
    constexpr int kMostTicksUnfed = 15;
    const std::lock_guard lock(mutex_);
    if (!analyser_) return {};
    if (++ticks_unfed_ > kMostTicksUnfed) analyser_.reset();
    return analyser_ ? analyser_->next_tick() : Sound();
  }

  [[nodiscard]] Sound levels() const {
    const std::lock_guard lock(mutex_);
    return analyser_ ? analyser_->levels() : Sound();
  }

 private:
  mutable std::mutex mutex_;
  std::optional<Analyser> analyser_;
  int ticks_unfed_ = 0;
};

}  // namespace whorl
