#include "window/pointer_queue.h"

namespace whorl {
namespace {

constexpr std::size_t kMostSamples = 1024;

}  // namespace

void PointerQueue::push(const PointerEvent& sample) {
  if (samples_.size() == kMostSamples) samples_.pop_front();
  samples_.push_back(sample);
}

bool PointerQueue::stands_alone(const PointerEvent& sample) const {
  return sample.down != last_.down || sample.right_click || sample.jumps;
}

PointerEvent PointerQueue::next(int ticks_left) {
  last_.right_click = false;
  last_.jumps = false;
  if (samples_.empty()) return last_;
  const auto share = static_cast<float>(samples_.size()) / static_cast<float>(ticks_left);
  if (stands_alone(samples_.front())) {
    last_ = samples_.front();
    samples_.pop_front();
  } else if (share < 1) {
    last_.position += (samples_.front().position - last_.position) * share;
  } else {
    for (int taken = 0; taken < static_cast<int>(share) && !stands_alone(samples_.front()); ++taken) {
      last_ = samples_.front();
      samples_.pop_front();
    }
  }
  return last_;
}

}  // namespace whorl
