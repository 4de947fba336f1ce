#include "core/parallel.h"

#include <tbb/blocked_range.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>

namespace whorl {
namespace {

using Blocks = tbb::blocked_range<std::size_t>;

template <typename Join>
double reduce_blocks(std::size_t count, std::size_t block, FunctionRef<double(std::size_t, std::size_t)> body,
                     Join join) {
  if (count <= block) return count == 0 ? 0.0 : join(0.0, body(0, count));
  const auto run = [&](const Blocks& blocks, double so_far) {
    for (std::size_t b = blocks.begin(); b != blocks.end(); ++b) {
      so_far = join(so_far, body(b * block, std::min(count, (b + 1) * block)));
    }
    return so_far;
  };
  return tbb::parallel_deterministic_reduce(Blocks(0, (count + block - 1) / block), 0.0, run, join);
}

}  // namespace

void parallel_for(std::size_t count, std::size_t block, FunctionRef<void(std::size_t, std::size_t)> body) {
  if (count <= block) {
    if (count > 0) body(0, count);
    return;
  }
  tbb::parallel_for(std::size_t{0}, (count + block - 1) / block,
                    [&](std::size_t b) { body(b * block, std::min(count, (b + 1) * block)); });
}

double parallel_sum(std::size_t count, std::size_t block, FunctionRef<double(std::size_t, std::size_t)> body) {
  return reduce_blocks(count, block, body, [](double a, double b) { return a + b; });
}

double parallel_max(std::size_t count, std::size_t block, FunctionRef<double(std::size_t, std::size_t)> body) {
  return reduce_blocks(count, block, body, [](double a, double b) { return std::max(a, b); });
}

struct ThreadLimit::Control {
  explicit Control(int threads) : control(tbb::global_control::max_allowed_parallelism, std::max(threads, 1)) {}
  tbb::global_control control;
};

ThreadLimit::ThreadLimit(int threads) : control_(std::make_unique<Control>(threads)) {}
ThreadLimit::~ThreadLimit() = default;

}  // namespace whorl
