#include "noise/clock.h"

#include <cmath>
#include <numbers>

#include "core/portable_math.h"
#include "core/units.h"

namespace whorl {
namespace {

NoiseMoment moment_at(std::int64_t cell, double rest) {
  const double whole = std::floor(rest);
  const auto earlier = static_cast<std::uint32_t>(cell + static_cast<std::int64_t>(whole));
  return {earlier, earlier + 1, static_cast<float>(rest - whole)};
}

/// `phase` is the share of the loop that has passed, and `cells` how far the octave would go in a whole one.
NoiseMoment moment_in_loop(double phase, double cells, double stagger) {
  // A ring of lattices needs two of them. An octave that is slower than that goes out and back at about its pace.
  if (cells < 1.5) return moment_at(0, 0.5 + cells / 5 * portable::sin(2 * std::numbers::pi * (phase + stagger)));
  const auto ring = static_cast<std::uint32_t>(std::round(cells));
  const NoiseMoment moment = moment_at(0, phase * ring + stagger);
  return {moment.earlier % ring, moment.later % ring, moment.blend};
}

}  // namespace

void NoiseClock::advance(float evolve, std::int64_t ticks) {
  if (loop_ticks_ > 0) tick_in_loop_ = ((tick_in_loop_ + ticks) % loop_ticks_ + loop_ticks_) % loop_ticks_;
  fraction_ += evolve * seconds_at(ticks);
  const double whole = std::floor(fraction_);
  cell_ += static_cast<std::int64_t>(whole);
  fraction_ -= whole;
}

NoiseMoment NoiseClock::moment(int octave, float evolve) const {
  const int halves = 2 + octave;  // Of a cell, for each cell of the first octave.
  const double stagger = 0.3 + 0.382 * octave;
  if (loop_ticks_ > 0) {
    const double phase = static_cast<double>(tick_in_loop_) / static_cast<double>(loop_ticks_);
    return moment_in_loop(phase, evolve * seconds_at(loop_ticks_) * halves / 2, stagger);
  }
  const std::int64_t half_cells = cell_ * halves;
  return moment_at(half_cells >> 1, (static_cast<double>(half_cells & 1) + fraction_ * halves) / 2 + stagger);
}

}  // namespace whorl
