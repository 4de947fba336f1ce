#pragma once

#include <span>
#include <vector>

#include "capture/polylines.h"
#include "core/draw_list.h"

namespace whorl {

/// What a flat view shows of its shapes as solid colour, over its trails: the part of a source that still holds, a
/// picture that stands in the flow, or the dots that swirl makes of a source. All places are on the stage.
class SolidAreas {
 public:
  struct Area {
    Colour colour;
    /// Closed lines around it, and around its holes.
    std::vector<Polyline> outlines;
  };

  SolidAreas(const View& view, const Look& look);

  /// One for each pen.
  [[nodiscard]] std::vector<Area> areas() const;
  /// The stretches of a trail that they do not hide.
  [[nodiscard]] std::vector<std::vector<glm::vec3>> uncovered(std::span<const glm::vec3> trail) const;

 private:
  template <typename Shade>
  void paint(glm::vec2 centre, float reach, const Shade& shade);
  void paint_figure(const Layer& layer, const Look& look);
  void paint_dots(const Layer& layer, const Look& look);
  [[nodiscard]] bool covers(glm::vec2 point) const;

  float pixels_per_unit_ = 1;
  /// The stage, and a margin around it. Empty if nothing is solid.
  glm::vec2 corner_{0};
  Size size_;
  Image picture_;
  /// The pens that it was painted with.
  std::vector<Colour> colours_;
  /// Dots would only chop the trails into dashes, so a figure alone hides them.
  bool has_figure_ = false;
};

}  // namespace whorl
