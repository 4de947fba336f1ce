#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/image.h"

namespace whorl {

/// Curves on a page, in pixels from its top left.
struct Drawing {
  struct Path {
    /// Cubic Bézier curves: the first point, and then two handles and a point for each.
    std::vector<glm::vec2> points;
    float opacity = 1;
  };
  struct Pen {
    Colour colour;
    std::vector<Path> paths;
    /// Closed paths around what is filled with its colour, and around the holes in that.
    std::vector<Path> outlines;
  };

  Size page;
  /// With it, the page's size is given in millimetres.
  std::optional<int> dpi;
  std::optional<Colour> background;
  float line_width = 1;
  std::vector<Pen> pens;
};

/// Each pen is a group, which Inkscape and plotters' programs take as a layer.
std::string svg_text(const Drawing& drawing);
/// Like "1200 paths in 6 colours".
std::string summary_of(const Drawing& drawing);

}  // namespace whorl
