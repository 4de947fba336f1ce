// The parallel loops, on oneTBB.
#include "core/parallel.h"

#include <tbb/blocked_range.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <functional>

namespace whorl {

void parallel_for(std::size_t count, std::size_t block, FunctionRef<void(std::size_t, std::size_t)> body) {
  const std::stop_token& token = cancel_token();
  if (count > block) {
    tbb::parallel_for(std::size_t{0}, (count + block - 1) / block, [&](std::size_t b) {
      if (!token.stop_requested()) body(b * block, std::min(count, (b + 1) * block));
    });
  } else if (count > 0) {
    body(0, count);
  }
  if (token.stop_requested()) throw Cancelled();
}

double parallel_sum(std::size_t count, std::size_t block, FunctionRef<double(std::size_t, std::size_t)> body) {
  stop_if_cancelled();
  if (count <= block) return count == 0 ? 0.0 : body(0, count);
  using Blocks = tbb::blocked_range<std::size_t>;
  const auto add = [&](const Blocks& blocks, double sum) {
    for (std::size_t b = blocks.begin(); b != blocks.end(); ++b)
      sum += body(b * block, std::min(count, (b + 1) * block));
    return sum;
  };
  return tbb::parallel_deterministic_reduce(Blocks(0, (count + block - 1) / block), 0.0, add, std::plus<>());
}

struct ThreadLimit::Control {
  explicit Control(int threads) : control(tbb::global_control::max_allowed_parallelism, std::max(threads, 1)) {}
  tbb::global_control control;
};

ThreadLimit::ThreadLimit(int threads) : control_(std::make_unique<Control>(threads)) {}
ThreadLimit::~ThreadLimit() = default;

}  // namespace whorl
