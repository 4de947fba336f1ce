#pragma once

#include <imgui.h>

#include <optional>
#include <variant>

#include "live/live_run.h"

namespace whorl::ui {

/// The bar under the picture: the playhead and the in and out points, the sound and the keyframes on its line, and the
/// drags and timed changes below that.
class Timeline {
 public:
  /// In the present card, from the cursor on: the play button, the time, the track, and the in and out points.
  void draw(LiveRun& run, float width);
  [[nodiscard]] static float height();
  /// Removes what is under the pointer, or else what was last clicked. False if there is neither.
  bool remove_chosen(Editor& editor);
  [[nodiscard]] bool has_chosen() const { return chosen_.has_value(); }
  /// False if nothing was chosen.
  bool choose_nothing() { return std::exchange(chosen_, std::nullopt).has_value(); }

 private:
  enum class Held { kNothing, kPlayhead, kIn, kOut, kItem };
  struct Key {
    std::string key;
    double seconds = 0;
    friend bool operator==(const Key&, const Key&) = default;
  };
  using Item = std::variant<Key, Mark>;

  [[nodiscard]] float x_of(double tick) const;
  /// It snaps to a whole second nearby.
  [[nodiscard]] std::int64_t tick_at(float x) const;
  /// The middle of the item, and half its width.
  [[nodiscard]] std::pair<ImVec2, float> place_of(const Editor& editor, const Item& item) const;
  [[nodiscard]] std::optional<Item> item_at(const Editor& editor, ImVec2 point) const;

  void list_items(const Editor& editor);
  void draw_track(LiveRun& run, float width);
  void take_hold(LiveRun& run);
  void drag(LiveRun& run);
  void move_keyframe(LiveRun& run, Key& held, std::int64_t tick);
  void take_keys(LiveRun& run);
  void paint_waveform(const Clip& clip);
  void paint(const LiveRun& run) const;
  void paint_item(const Editor& editor, const Item& item) const;

  // In timeline_card.cpp.
  static std::string name_of(const Editor& editor, const Item& item);
  static std::int64_t tick_of(const Item& item);
  /// The keyframes of that parameter, but for that one.
  static Animation without(const Editor& editor, const Key& key);
  /// What can be done with the chosen item, above it.
  void draw_card(LiveRun& run, float bottom);

  /// The track's left end, the height of its line, and its length in the window and in ticks.
  float left_ = 0, line_y_ = 0, width_ = 1;
  std::int64_t ticks_ = 1;
  /// The loudest of each column of the track, and what they were found for.
  std::vector<float> waveform_;
  std::tuple<std::shared_ptr<const Song>, std::int64_t, std::int64_t, std::int64_t, std::uint64_t> waveform_of_;
  /// In order of time.
  std::vector<Item> items_;
  Held held_ = Held::kNothing;
  std::optional<Item> chosen_, hovered_;
  /// Where the chosen change will begin if it is let go now.
  std::optional<std::int64_t> moved_to_;
};

}  // namespace whorl::ui
