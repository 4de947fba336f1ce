#include "cli/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "platform/platform.h"

namespace whorl {
namespace {

constexpr int kBarCells = 30;
constexpr std::string_view kEraseLine = "\r\x1b[K";

std::string duration_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::ceil(seconds));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace

void Progress::show(double done) {
  const Clock::time_point now = Clock::now();
  if (now < next_ || done <= 0) return;
  done = std::min(done, 1.0);
  const double left = std::chrono::duration<double>(now - start_).count() * (1 - done) / done;
  const std::string line =
      fmt::format("{} [{:-<{}}] {:3}%, {} left", label_, std::string(static_cast<int>(done * kBarCells), '#'),
                  kBarCells, static_cast<int>(done * 100), duration_text(left));
  on_screen_ = messages_reach_terminal();
  std::cerr << (on_screen_ ? std::string(kEraseLine) + line : line + '\n');
  next_ = now + std::chrono::milliseconds(on_screen_ ? 100 : 5000);
}

void Progress::clear() {
  if (on_screen_) std::cerr << kEraseLine;
  on_screen_ = false;
}

}  // namespace whorl
