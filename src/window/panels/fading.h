#pragma once

#include "window/panels/layout.h"

namespace whorl::ui {

/// Fades the bars while the pointer stirs or rests, and brings them back when it moves to an edge. They stay until the
/// user has stirred once.
class Fading {
 public:
  /// Call once a frame. The edge is all that is outside `middle`. With `hovers`, the mouse stirs with no button held.
  void advance(const Room& middle, bool needed, bool hovers);
  /// Shows them at once, for a while.
  void wake();

  [[nodiscard]] float opacity() const { return opacity_; }
  /// The pointer has gone far enough over the picture to have stirred it.
  [[nodiscard]] bool stirs() const { return stirs_; }
  [[nodiscard]] bool is_at_edge(ImVec2 place) const { return !middle_.holds(place); }
  /// A finger has just tapped the picture near an edge.
  [[nodiscard]] bool tapped_edge() const { return tapped_edge_; }

 private:
  Room middle_;
  float opacity_ = 1;
  /// The seconds until they start to fade.
  float wait_ = 0;
  /// How far the pointer has gone in the present press, and while it hovers.
  float dragged_ = 0, hovered_ = 0;
  bool pressed_picture_ = false, stirs_ = false, has_stirred_ = false, tapped_edge_ = false;
};

}  // namespace whorl::ui
