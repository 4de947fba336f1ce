#include "capture/frame_loop.h"

namespace whorl {

std::vector<FrameTime> FrameLoop::moments_of(std::int64_t frame) const {
  const double frame_ticks = static_cast<double>(plan_.rate.ticks) / static_cast<double>(plan_.rate.frames);
  return shutter_moments(plan_.time_of(frame), shutter_ * frame_ticks);
}

bool FrameLoop::draw_next() {
  const std::vector<FrameTime> moments = moments_of(next_frame_);
  const Moment moment{next_frame_, next_moment_, moments[next_moment_], next_moment_ + 1 == moments.size()};
  if (!draw(moment)) return false;
  in_flight_.push_back(moment);
  next_moment_ = moment.ends_frame ? 0 : next_moment_ + 1;
  if (moment.ends_frame) ++next_frame_;
  return true;
}

bool FrameLoop::advance_frames() {
  const bool drew = next_frame_ < plan_.end && draw_next();
  // One picture stays on its way back from the graphics card while the next is drawn.
  if (in_flight_.size() < (next_frame_ < plan_.end ? 2U : 1U)) return drew;
  const Moment oldest = in_flight_.front();
  in_flight_.pop_front();
  exposure_.add(read_back(oldest.frame));
  if (oldest.ends_frame) deliver(exposure_.develop());
  return true;
}

}  // namespace whorl
