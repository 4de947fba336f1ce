#pragma once

#include <stdexcept>
#include <stop_token>

namespace whorl {

class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("it was cancelled") {}
};

/// While one lives, another thread can stop this thread's work through the token: stop_if_cancelled and every parallel
/// loop then throw Cancelled. A simulation that was stopped so is left in mid-tick, and must be discarded.
class CancelScope {
 public:
  explicit CancelScope(std::stop_token token);
  CancelScope(const CancelScope&) = delete;
  CancelScope& operator=(const CancelScope&) = delete;
  ~CancelScope();

 private:
  std::stop_token token_;
  const std::stop_token* outer_;
};

/// This thread's token. Outside any scope it is never stopped.
const std::stop_token& cancel_token();
void stop_if_cancelled();

}  // namespace whorl
