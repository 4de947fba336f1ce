#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "capture/frame_sink.h"
#include "core/executor.h"

namespace whorl {

/// Encodes a film on the executor, a few frames behind the drawing. No frame is ever dropped, so the caller should hold
/// back while there is no room. A failure to write is thrown by the next call here.
class FilmWriter {
 public:
  /// Throws as open_sink does.
  FilmWriter(Executor& executor, const std::filesystem::path& path, const FilmTarget& target)
      : executor_(executor), size_(target.encoding.size), sink_(open_sink(path, target)) {}
  /// An unfinished film is abandoned, and any earlier file kept. A live recording leaves its NAME.part.mp4.
  ~FilmWriter();

  void add(FilmFrame frame);
  /// has_room and finish each wait for at most `seconds`.
  bool has_room(double seconds);
  /// Call it until it is true, when every frame has been written and the film is in its place.
  bool finish(double seconds);
  /// The frames that finish() has taken back from the disk and encoded so far. Only a reversed film has any.
  [[nodiscard]] std::int64_t released() const { return released_; }

  /// Once it is finished, things that the user should be told.
  [[nodiscard]] std::vector<std::string> notes() const { return sink_->notes(); }

 private:
  /// Hands over the waiting frames if the last task ends within this long. True if it did.
  bool write_waiting(double seconds);

  Executor& executor_;
  Size size_;
  std::unique_ptr<FrameSink> sink_;
  std::vector<FilmFrame> waiting_;
  std::future<void> writing_;
  std::stop_source abandoned_;
  std::int64_t released_ = 0;
  bool finishing_ = false;
};

}  // namespace whorl
