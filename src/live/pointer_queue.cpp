#include "live/pointer_queue.h"

#include <algorithm>
#include <glm/common.hpp>
#include <utility>

namespace whorl {
namespace {

constexpr std::size_t kMostSamples = 1024;
/// After a longer silence, the mouse has been at rest.
constexpr double kLongestGap = 0.06;
constexpr double kLongestPeriod = 0.01;

}  // namespace

double SampleClock::period() const { return std::min(seconds_ / reports_, kLongestPeriod); }

void SampleClock::stamp(std::span<PointerSample> samples, double now) {
  const double before = std::exchange(last_poll_, now);
  if (samples.empty()) return;
  const auto count = static_cast<double>(samples.size());
  const double gap = now - std::exchange(last_arrival_, now);
  const bool moving = gap < kLongestGap + (now - before);
  if (moving) {
    seconds_ = 0.98 * seconds_ + gap;
    reports_ = 0.98 * reports_ + count;
  }
  // The newest sample was reported after the previous frame, and less than one period ago.
  const double newest = std::clamp(last_stamp_ + count * period(), std::max(before, now - period()), now);
  const double step = moving ? (newest - last_stamp_) / count : period();
  last_stamp_ = newest;
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i].time = newest - step * (count - 1 - static_cast<double>(i));
}

void PointerQueue::push(const PointerSample& sample) {
  if (samples_.size() == kMostSamples) samples_.pop_front();
  samples_.push_back(sample);
}

bool PointerQueue::needs_own_tick(const PointerSample& sample) const {
  return sample.event.down != last_.event.down || sample.event.right_click || sample.event.jumps;
}

void PointerQueue::take_one() {
  last_ = samples_.front();
  samples_.pop_front();
}

PointerEvent PointerQueue::next(double time) {
  last_.event.right_click = last_.event.jumps = false;
  const auto is_button_event = [&](const PointerSample& sample) { return needs_own_tick(sample); };
  const bool has_button_event = std::any_of(samples_.begin(), samples_.end(), is_button_event);
  while (!samples_.empty() && !is_button_event(samples_.front()) && (has_button_event || samples_.front().time <= time))
    take_one();
  const bool caught_up = last_.event.position == given_;
  if (has_button_event && (caught_up || (!last_.event.down && samples_.front().event.down))) {
    take_one();
    last_.event.jumps = last_.event.jumps || !caught_up;
  }
  PointerEvent event = last_.event;
  if (!has_button_event && !samples_.empty()) {
    const PointerSample& later = samples_.front();
    const double since = std::max(last_.time, later.time - kLongestGap);
    if (time > since)
      event.position +=
          (later.event.position - event.position) * static_cast<float>((time - since) / (later.time - since));
    event.position = glm::round(event.position * kPointerSteps) / kPointerSteps;
  }
  given_ = event.position;
  return event;
}

}  // namespace whorl
