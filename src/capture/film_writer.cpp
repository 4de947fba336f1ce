#include "capture/film_writer.h"

#include <utility>

namespace whorl {

FilmWriter::~FilmWriter() {
  abandoned_.request_stop();
  sink_->abort();
  if (writing_.valid()) writing_.wait();
}

bool FilmWriter::write_waiting(double seconds) {
  if (writing_.valid() && !is_ready(writing_, seconds)) return false;
  if (writing_.valid()) writing_.get();
  if (sink_->busy()) return false;
  if (waiting_.empty()) return true;
  writing_ = executor_.submit({}, [this, frames = std::exchange(waiting_, {})] {
    for (const FilmFrame& frame : frames) {
      if (!abandoned_.stop_requested()) sink_->write(frame);
    }
  });
  return true;
}

void FilmWriter::add(FilmFrame frame) {
  if (frame.image.size != size_) throw std::logic_error("a frame differs in size from its film");
  waiting_.push_back(std::move(frame));
  write_waiting(0);
}

bool FilmWriter::has_room(double seconds) {
  constexpr std::size_t kMostWaiting = 2;
  return write_waiting(waiting_.size() < kMostWaiting ? 0 : seconds) || waiting_.size() < kMostWaiting;
}

bool FilmWriter::finish(double seconds) {
  if (!write_waiting(seconds) || writing_.valid()) return false;
  // A frame at a time, so that the caller can show progress, and cancel.
  if (sink_->held() > 0) {
    writing_ = executor_.submit({}, [this] { sink_->release(); });
    ++released_;
    return false;
  }
  if (std::exchange(finishing_, true)) return true;
  writing_ = executor_.submit({}, [this] { sink_->finish(); });
  return false;
}

}  // namespace whorl
