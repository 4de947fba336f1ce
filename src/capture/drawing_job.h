#pragma once

#include "capture/picture.h"
#include "capture/trail_paths.h"
#include "formats/svg.h"

namespace whorl {

/// Replays a segment to one tick, a step at a time, and traces the trails that show there. It needs no OpenGL.
class DrawingJob {
 public:
  /// Throws InputError if the scene cannot start.
  DrawingJob(Segment segment, std::int64_t tick, const PictureOptions& options);

  /// Does one tick's work. False once the drawing is made. Throws InputError if there is no trail to draw.
  bool advance();
  [[nodiscard]] double progress() const { return static_cast<double>(player_.tick()) / static_cast<double>(tick_ + 1); }

  [[nodiscard]] const Drawing& drawing() const { return drawing_; }
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }
  /// Whether the replay differed from its take. A note then says so.
  [[nodiscard]] bool differed() const { return differed_; }

 private:
  void trace();
  void trace_view(std::size_t index);

  Player player_;
  std::int64_t tick_, first_trail_tick_;
  DrawList list_;
  std::vector<FlatTrails> flat_;
  Drawing drawing_;
  bool transparent_, differed_ = false;
  std::vector<std::string> notes_;
};

}  // namespace whorl
