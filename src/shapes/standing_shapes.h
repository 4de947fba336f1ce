#pragma once

#include <cstdint>

#include "core/tick.h"
#include "shapes/shape_list.h"

namespace whorl {

/// A source while it runs. A dissolve map gives each point a level. A threshold, the front, rises with time, and a
/// point releases its material when the front passes its level. A drag tears the source by lowering the levels.
struct ShapeSource {
  /// Where the front stands during the hold. Only what the pointer has torn lies under it.
  static constexpr float kFrontAtRest = 0.02f;
  static constexpr int kLevelsSide = 128;

  ShapeSource() = default;
  /// As it is when it has just formed.
  explicit ShapeSource(const ShapeParams& params);

  /// The front, `ticks` from now.
  [[nodiscard]] float front(int ticks = 0) const;
  /// At a point of the figure: from 0.1 to 1, or less where it is torn.
  [[nodiscard]] float level_at(glm::vec2 own) const { return level_in(*levels, own); }
  static float level_in(const Image& map, glm::vec2 own);
  [[nodiscard]] bool untouched() const { return front() == kFrontAtRest && !torn; }
  [[nodiscard]] bool endless() const { return release.repeat == 0; }
  /// The ticks until it forms again.
  [[nodiscard]] std::int64_t ticks_left() const;
  /// Its opacity. It fades in each time that it forms, but for the first.
  [[nodiscard]] float presence() const;
  /// Whether both were made from the same settings.
  [[nodiscard]] bool is_like(const ShapeSource& other) const {
    return shape == other.shape && release == other.release && own_colours == other.own_colours;
  }

  Shape shape;
  Release release;
  bool own_colours = false;
  /// A serial number, which is new each time that any source forms.
  std::uint32_t forming = 0;
  std::int64_t age = 0;
  bool again = false, torn = false;
  /// Red holds the levels, over the square around the figure: now, and before this tick's tear.
  std::shared_ptr<const Image> levels, levels_before;
};

/// A colour of a source that is shown in its own colours.
struct SourceColour {
  std::size_t source = 0;
  Colour colour;
};

/// The colour of the nearest part of such a source, for what a drag lays there. Nothing if there is no such source.
std::optional<SourceColour> colour_near(std::span<const ShapeSource> sources, glm::vec2 point);

/// A scene's shapes as its simulation has them. It takes up changes only as a tick begins, so the order in which the
/// keys of one change are set makes no difference.
class StandingShapes {
 public:
  /// True if the sources have changed.
  bool follow(const ShapeList& list);
  /// The same, and then a tick passes for each source. A drag tears what it crosses.
  bool step(const ShapeList& list, const Pointers& pointers);

  [[nodiscard]] std::span<const ShapeSource> sources() const { return sources_.items(); }
  [[nodiscard]] std::span<const Shape> obstacles() const { return obstacles_.items(); }
  [[nodiscard]] Obstacles with(const Discs& discs) const;

 private:
  Records<ShapeSource, kMostShapes> sources_;
  Records<Shape, kMostShapes> obstacles_;
  std::uint32_t formings_ = 0;
};

}  // namespace whorl
