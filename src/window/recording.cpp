#include "window/recording.h"

namespace whorl {

void Recording::add_tick(const Snapshot& snapshot, Screen& screen) {
  const std::int64_t tick = ticks_++;
  if (snapshot.measured) readouts_ = snapshot.readouts;
  if (!writer_) return;
  const int fps = options_.fps.value_or(kTicksPerSecond);
  const auto is_due = [&] {
    return snapshot.ends_film ? frames_ < frames_in(tick, fps) : frame_time(frames_, fps).tick == tick;
  };
  Renderer& renderer = screen.renderer();
  try {
    for (; is_due(); ++frames_) {
      screen.draw_for_capture(
          {.blend = frame_time(frames_, fps).blend, .readouts = options_.picture.readouts ? &readouts_ : nullptr});
      renderer.start_reading();
      // Each frame is fetched while the next is drawn.
      if (Image image; frames_ > 0 && renderer.finish_reading(image)) writer_->add(std::move(image));
    }
    if (Image image; snapshot.ends_film && renderer.finish_reading(image)) writer_->add(std::move(image));
  } catch (const std::exception&) {
    writer_.reset();
    for (Image unwanted; renderer.finish_reading(unwanted);) continue;
    throw;
  }
}

}  // namespace whorl
