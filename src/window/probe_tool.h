#pragma once

#include <optional>

#include "live/live_run.h"
#include "window/screen.h"

namespace whorl {

/// While it is in hand, the pointer reads the flow, and the left button pins the probe and does not stir.
class ProbeTool {
 public:
  ProbeTool(LiveRun& run, const Screen& screen) : run_(run), screen_(screen) {}

  [[nodiscard]] bool in_hand() const { return in_hand_; }
  /// Putting it down leaves a pinned probe where it is.
  void take(bool in_hand);

  /// Call each frame, with nothing while the pointer is off the picture.
  void point(std::optional<glm::vec2> mouse);
  /// In the coordinates of `probe.at`, while the pointer is on the picture.
  [[nodiscard]] std::optional<glm::vec3> place() const;
  void pin(glm::vec2 mouse);

 private:
  LiveRun& run_;
  const Screen& screen_;
  bool in_hand_ = false;
  std::optional<Hover> hover_;
  /// Until the pointer has gone this many pixels from a new pin it reads nothing, so that no card hides the ring.
  static constexpr float kStillHand = 12;
  std::optional<glm::vec2> pinned_from_;
};

}  // namespace whorl
