#pragma once

#include "core/column.h"
#include "core/draw_list.h"
#include "core/tick.h"
#include "flows/flow.h"
#include "materials/burst.h"
#include "modes/silk/params.h"
#include "shapes/standing_shapes.h"

namespace whorl::silk {

/// The bright strands that stream from the pointers in one view. They are extra to the view's own, which stay evenly
/// spread.
class Brush {
 public:
  void retune(const Params& params);
  /// Strands take the colours of the sources that have their own.
  void step(const World& world, const Flow& flow, std::span<const ShapeSource> sources, const Camera& camera,
            std::uint32_t seed, const Tick& now);

  /// Adds strokes to a flat view, whose stroke width is set.
  void paint_strokes(float light, View& view) const;
  void paint_trails(float light, const World& world, View& view) const;

 private:
  Burst::Plan plan_;
  /// One for each pointer. All but the first get their memory when that pointer is first down.
  std::array<Burst, kMostPointers> bursts_;
};

/// Fades the old trails of a flat view around a drag. New trails cross old ones wherever the flow has turned since
/// those were drawn. So around a drag, a coarse grid follows the flow's direction, and trails fade as far as it turns.
class Clearing {
 public:
  /// The time in which strands fill a wiped place with new trails.
  static constexpr float kRefillSeconds = 0.4f;

  /// Keeps what it has if the stage is the same.
  void retune(glm::vec2 stage);
  /// Call before a drag changes the flow, so that its first turn is seen too.
  void watch(const Flow& flow);
  /// Call after the flow's step. A drag changes it within `reach` of each pointer, for about `linger` seconds.
  void step(const Flow& flow, const Pointers& pointers, float reach, float linger, float strength);

  [[nodiscard]] bool active() const { return active_; }
  void paint(View& view) const;
  /// The share of the trails' light that has been wiped away at a point, and not yet drawn again.
  [[nodiscard]] float wiped_share(glm::vec2 point) const;

 private:
  struct Node {
    /// Of length 1, or less where the flow is nearly still.
    glm::vec2 heading{0};
    /// 1 beside a drag, and falling to 0 after it.
    float stirred = 0;
    /// In this tick, in factors of e.
    float fade = 0;
    float wiped_share = 0;
  };

  [[nodiscard]] glm::vec2 place_of(std::size_t node) const;
  void for_headings(const Flow& flow, FunctionRef<void(std::size_t node, glm::vec2 heading)> use) const;

  glm::vec2 stage_{0};
  float side_ = 1;
  std::size_t columns_ = 0, rows_ = 0;
  Column<Node> nodes_;
  bool active_ = false;
};

}  // namespace whorl::silk
