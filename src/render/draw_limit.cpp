#include "render/draw_limit.h"

#include <glad/gl.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/parallel.h"

namespace whorl {
namespace {

constexpr std::size_t kFirstSlice = 256;
constexpr double kSliceSeconds = 0.1;
/// A slice's marks may all have been off the screen, so the next is at most this many times as long.
constexpr double kFastestGrowth = 32;

thread_local DrawLimit* thread_limit = nullptr;

}  // namespace

DrawLimit::DrawLimit(bool software, double seconds)
    : software_(software), seconds_(seconds), outer_(std::exchange(thread_limit, this)) {}
DrawLimit::~DrawLimit() { thread_limit = outer_; }

bool DrawLimit::in_slices(std::size_t marks, std::size_t most, FunctionRef<void(std::size_t, std::size_t)> draw) {
  using Clock = std::chrono::steady_clock;
  DrawLimit* limit = thread_limit;
  const bool timed = limit && limit->software_ && marks > kFirstSlice;
  std::size_t slice = timed ? kFirstSlice : most;
  for (std::size_t first = 0; first < marks;) {
    stop_if_cancelled();
    if (limit && limit->spent_ > limit->seconds_) {
      limit->reached_ = true;
      return false;
    }
    const std::size_t count = std::min(slice, marks - first);
    const Clock::time_point start = Clock::now();
    draw(first, count);
    if (timed) glFinish();
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    // The first slice also waits for earlier drawing, and for its shader to be compiled.
    if (limit && first > 0) limit->spent_ += seconds;
    if (timed) {
      const double next = static_cast<double>(count) * std::min(kSliceSeconds / seconds, kFastestGrowth);
      slice = std::clamp(static_cast<std::size_t>(next), kFirstSlice, most);
    }
    first += count;
  }
  return true;
}

}  // namespace whorl
