#pragma once

#include <imgui.h>

#include <optional>

#include "live/live_run.h"

namespace whorl::ui {

/// The bar under the picture: the playhead, the in and out points, and the keyframes' marks.
class Timeline {
 public:
  /// One row of the present card, from the cursor on: the play button, the time, the track, and the in and out points.
  void draw(LiveRun& run, float width);
  [[nodiscard]] static float height();
  /// Removes the keyframe under the pointer, or else the last thing clicked if that is one. False if there is none.
  bool remove_chosen(Editor& editor);

 private:
  enum class Held { kNothing, kPlayhead, kIn, kOut, kKeyframe };
  struct Mark {
    std::string key;
    double seconds = 0;
    friend bool operator==(const Mark&, const Mark&) = default;
  };

  [[nodiscard]] float x_of(double tick) const;
  /// It snaps to a whole second nearby.
  [[nodiscard]] std::int64_t tick_at(float x) const;
  [[nodiscard]] ImVec2 place_of(const Editor& editor, const Mark& mark) const;
  [[nodiscard]] std::optional<Mark> mark_at(const Editor& editor, ImVec2 point) const;

  void draw_track(LiveRun& run, float width);
  void take_hold(LiveRun& run);
  void drag(LiveRun& run);
  void paint(const LiveRun& run) const;
  void keyframe_menu(Editor& editor);

  /// The track's left end, the height of its line, and its length in the window and in ticks.
  float left_ = 0, line_y_ = 0, width_ = 1;
  std::int64_t ticks_ = 1;
  Held held_ = Held::kNothing;
  std::optional<Mark> chosen_, hovered_;
};

}  // namespace whorl::ui
