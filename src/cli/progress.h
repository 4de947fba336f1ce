#pragma once

#include <chrono>
#include <string>

namespace whorl {

/// A bar with the time left, on standard error. Quick work shows none. A log gets a line every few seconds instead.
class Progress {
 public:
  explicit Progress(std::string label) : label_(std::move(label)) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// `done` is from 0 to 1. Call it as often as you like.
  void show(double done);
  /// Makes way for a message.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_ = start_ + std::chrono::milliseconds(500);
  bool on_screen_ = false;
};

}  // namespace whorl
