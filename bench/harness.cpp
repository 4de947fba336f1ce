#include "harness.h"

#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>
#include <ctime>
#include <limits>
#include <stdexcept>

#include "core/parallel.h"

namespace whorl::bench {
namespace {

double now(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

}  // namespace

std::vector<double> Bench::best_seconds(const std::vector<Work>& pieces, Timing timing) const {
  std::optional<ThreadLimit> limit;
  if (!timing.wall_clock) limit.emplace(1);
  const clockid_t clock = timing.wall_clock ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID;
  std::vector<double> best(pieces.size(), std::numeric_limits<double>::infinity());
  for (int round = 0; round < (small ? 1 : timing.rounds); ++round) {
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      pieces[i].prepare();
      const double start = now(clock);
      pieces[i].timed();
      best[i] = std::min(best[i], now(clock) - start);
    }
  }
  return best;
}

void check(bool holds, std::string_view what) {
  if (!holds) throw std::runtime_error(fmt::format("a check failed: {}", what));
}

std::string time_text(double seconds) {
  if (seconds >= 0.9995) return fmt::format("{:.3g} s", seconds);
  if (seconds >= 0.9995e-3) return fmt::format("{:.3g} ms", seconds * 1e3);
  if (seconds >= 0.9995e-6) return fmt::format("{:.3g} µs", seconds * 1e6);
  return fmt::format("{:.3g} ns", seconds * 1e9);
}

std::string times_text(double ours, double theirs) { return time_text(ours) + " against " + time_text(theirs); }

std::optional<double> simd_target(double on_avx2, double on_avx512) {
  const auto target = hwy::SupportedAndGeneratedTargets().front();
  if (target > HWY_AVX2) return std::nullopt;
  return target == HWY_AVX2 ? on_avx2 : on_avx512;
}

Entry::Entry(int place, std::string_view called, void (*function)(Bench&)) : order(place), name(called), run(function) {
  entries().insert(std::ranges::upper_bound(entries(), order, {}, &Entry::order), this);
}

std::vector<const Entry*>& entries() {
  static std::vector<const Entry*> all;
  return all;
}

}  // namespace whorl::bench
