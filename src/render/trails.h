#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "render/backend.h"
#include "render/curves.h"
#include "render/tiles.h"

namespace whorl {

inline bool shifts_trails(const DrawList& list) {
  return std::any_of(list.views.begin(), list.views.end(), [](const View& view) { return view.shift.moves(); });
}

/// Builds up flat trails in two buffers that take turns; core/trail_clock.h has the scheme. Fresh strokes are laid ever
/// brighter, and a buffer is dimmed as it is read.
class Trails {
 public:
  explicit Trails(Backend& backend) : backend_(backend) {}

  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }

  /// Forgets the trails of another run, and those that have faded to nothing.
  void follow(const DrawList& list);
  [[nodiscard]] bool has_laid(const DrawList& list) const { return list.run == run_ && list.tick <= laid_tick_; }

  /// The mapping from the trails' colours to this ramp's. Null if they match, or the trails have a picture's own
  /// colours.
  const Recolouring* recolouring(const Ramp& ramp);
  /// Applies that mapping to the buffers themselves, before a tick is laid.
  void take_colours(const Ramp& ramp);

  /// Zooms and pans the buffers by each view's shift, before a tick is laid.
  void shift(const DrawList& list);
  /// The same for one buffer, such as a copy of them.
  void shift(const DrawList& list, Buffer buffer);
  /// As the Backend's functions of these names, for every tile.
  void add_up(const std::array<FadedTrails, 2>& trails, Buffer sum, const Recolouring* recolouring);
  bool wipe(const ViewFrame& frame, Buffer buffer);

  /// The buffer for the list's strokes, unless it has none. The list then counts as laid.
  std::optional<Buffer> begin_tick(const DrawList& list);
  /// Applies the view's wipes to both buffers, and then draws its strokes into the one that begin_tick returned.
  void lay(const ViewFrame& frame, const DrawList& list, Buffer buffer);
  /// The part of the strokes that lies before the frame's time, straight into the frame's own buffer.
  void draw_unlaid(const ViewFrame& frame, const DrawList& list);

  /// Resizes the buffers, and keeps each trail at its place on the stage.
  void resize(std::vector<Tile> tiles);
  [[nodiscard]] bool any() const { return epochs_[0].index || epochs_[1].index; }
  [[nodiscard]] bool exact() const;
  [[nodiscard]] std::array<FadedTrails, 2> visible(double clock) const;

 private:
  struct Epoch {
    Buffer buffer;
    std::optional<std::int64_t> index;
    bool exact = true, own_colours = false;
  };

  [[nodiscard]] Size size() const { return tiles_.at(0).own.whole; }
  [[nodiscard]] std::vector<ViewFrame> in_tiles(const ViewFrame& frame, Buffer buffer) const;
  /// Cuts the buffer into these tiles, and keeps only these parts of the picture.
  void stretch(Buffer buffer, const std::vector<Tile>& tiles, std::span<const Backend::Move> moves);
  /// `frames` are one view, in each of the buffers that it is drawn in. False if some were left out, or were not
  /// curved.
  bool draw_strokes(std::span<const ViewFrame> frames, const DrawList& list, Deposit deposit, double fresh);

  Backend& backend_;
  std::vector<Tile> tiles_;
  std::vector<Stroke> sample_;
  /// For each view.
  std::vector<StrokeCurves> curves_;
  std::vector<PackedSprite> capsules_;
  std::array<Epoch, 2> epochs_{{{Buffer::kEvenTrails}, {Buffer::kOddTrails}}};
  /// The colours that the buffers were drawn in.
  Gradient gradient_;
  std::optional<Recolouring> recolouring_;
  std::uint64_t run_ = 0;
  std::int64_t laid_tick_ = -1;
  Camera camera_;
  std::size_t views_ = 1;
};

}  // namespace whorl
