// The parallel loops, for a build with no threads.
#include <algorithm>

#include "core/parallel.h"

namespace whorl {

void parallel_for(std::size_t count, std::size_t block, FunctionRef<void(std::size_t, std::size_t)> body) {
  for (std::size_t begin = 0; begin < count; begin += block) body(begin, std::min(count, begin + block));
  stop_if_cancelled();
}

// The blocks are halved again and again, as tbb::parallel_deterministic_reduce does it, which gives the same bits.
double parallel_sum(std::size_t count, std::size_t block, FunctionRef<double(std::size_t, std::size_t)> body) {
  stop_if_cancelled();
  if (count <= block) return count == 0 ? 0.0 : body(0, count);
  const auto sum = [&](const auto& self, std::size_t first, std::size_t end) -> double {
    if (end - first == 1) return 0.0 + body(first * block, std::min(count, end * block));
    const std::size_t middle = first + (end - first) / 2;
    const double left = self(self, first, middle);
    return left + self(self, middle, end);
  };
  return sum(sum, 0, (count + block - 1) / block);
}

struct ThreadLimit::Control {};
ThreadLimit::ThreadLimit(int /*threads*/) {}
ThreadLimit::~ThreadLimit() = default;

}  // namespace whorl
