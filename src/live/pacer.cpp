#include "live/pacer.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl {
namespace {

constexpr double kRounding = 1e-6;

}  // namespace

void Pacer::begin_frame(double now, double period, double speed) {
  frame_ = now - std::exchange(now_, now);
  speed_ = speed;
  // Frames begin a little early or late, but the display shows them evenly.
  const double periods = std::round(frame_ / period);
  if (periods >= 1 && std::abs(frame_ / period - periods) < 0.2) frame_ = periods * period;
  frame_ticks_ = std::min(frame_ * speed * kTicksPerSecond, double{kMostTicks});
  behind_ += frame_ticks_;
  // A display at the ticks' own rate shows each tick whole.
  if (std::abs(frame_ticks_ - 1) < 0.02) {
    frame_ticks_ = 1;
    behind_ = std::ceil(behind_ - 0.5);
  }
  behind_ = std::min(behind_, double{kMostTicks});
}

void Pacer::settle() {
  behind_ = 0;
  asked_ = 0;
  whole_ = true;
}

double Pacer::cost_in_frames(double tick_cost) const {
  return tick_cost * std::max(frame_ticks_, 1.0) / std::max(frame_, 1e-3);
}

bool Pacer::fit_in_frame(double tick_cost) const { return cost_in_frames(tick_cost) < 0.35; }

Pacer::Due Pacer::ask(double tick_cost) {
  const double early = std::min(std::ceil(cost_in_frames(tick_cost)) * frame_ticks_, std::max(frame_ticks_, 1.0));
  const double overdue = behind_ + early, step = seconds_at(1) / speed_;
  asked_ = std::clamp(static_cast<int>(std::ceil(overdue - kRounding)), 0, kMostTicks);
  // A tick reads the pointer as it was when the tick fell due, which spaces them evenly at any frame rate. When frames
  // are no quicker than ticks, the last can read it as it is now.
  const double age = frame_ticks_ == 1 || frame_ticks_ > 1.5 ? asked_ - 1 : overdue;
  return {asked_, now_ - age * step, step, now_};
}

bool Pacer::wants_batch() const { return asked_ == 0 || behind_ > kRounding; }

void Pacer::arrive() {
  // When frames are slower than ticks, the eye gains nothing from a picture between two of them.
  if (asked_ > 0) whole_ = frame_ticks_ > 1.5;
  behind_ -= std::exchange(asked_, 0);
}

float Pacer::blend() const {
  return whole_ || behind_ > -kRounding ? 1 : static_cast<float>(std::max(1 + behind_, 0.01));
}

}  // namespace whorl
