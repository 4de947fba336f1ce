#pragma once

#include <vector>

#include "core/draw_list.h"
#include "shapes/standing_shapes.h"

namespace whorl {

/// Draws a scene's shapes: its obstacles, and the parts of its sources that have not dissolved.
class ShapePainter {
 public:
  /// A source that `standing` has not yet taken up, as during a pause, is shown whole. A mode whose particles form the
  /// shape themselves passes false for `draws_sources`.
  void paint(const ShapeList& shapes, const StandingShapes& standing, bool draws_sources, Look& look, View& view);

 private:
  /// As shaders/sprites/figure.glsl numbers them.
  enum class Fill { kOwn, kPalette, kSlate };
  struct Texture {
    std::shared_ptr<const Figure> figure;
    Fill fill;
    std::shared_ptr<const Image> image;
  };

  const std::shared_ptr<const Image>& texture_of(const std::shared_ptr<const Figure>& figure, Fill fill);
  void paint_figure(const ShapeSource& source, bool obstacle, View& view);

  std::vector<Texture> textures_;
};

}  // namespace whorl
