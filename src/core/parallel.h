#pragma once

#include <cstddef>
#include <memory>

#include <stdexcept>
#include <stop_token>
#include "core/function_ref.h"

namespace whorl {

/// Calls body(begin, end) for each block of `block` items in [0, count), on any thread. The blocks are the same
/// whatever the number of threads, and a single block runs on the caller's. A CancelScope can make these loops throw.
void parallel_for(std::size_t count, std::size_t block, FunctionRef<void(std::size_t, std::size_t)> body);

/// The sum of body(begin, end) over such blocks, added in an order that does not depend on the number of threads.
double parallel_sum(std::size_t count, std::size_t block, FunctionRef<double(std::size_t, std::size_t)> body);

/// While one lives, the loops above use at most this many threads.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);
  ~ThreadLimit();

 private:
  struct Control;
  std::unique_ptr<Control> control_;
};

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
