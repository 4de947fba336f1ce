#pragma once

#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <vector>

#include "formats/svg_reader/document.h"
#include "formats/svg_reader/geometry.h"

// What an SVG shows, with its styles, links and transforms worked out. Lengths are in the units of its page.
namespace whorl::svg_reader {

/// A gradient, or with one stop a plain colour.
struct Paint {
  struct Stop {
    double offset;
    /// sRGB and straight alpha, from 0 to 1.
    glm::vec4 colour;
  };
  enum class Spread { kPad, kRepeat, kReflect };

  std::vector<Stop> stops;
  /// To where a linear gradient runs from x = 0 to 1, and a radial one from its focus to the unit circle.
  Transform from_page{1};
  std::optional<Point> focus;
  Spread spread = Spread::kPad;

  [[nodiscard]] glm::vec4 at(Point point) const;
};

struct Pen {
  double width = 1, miter_limit = 4, dash_offset = 0;
  /// SVG's own words, such as "round".
  std::string cap, join;
  std::vector<double> dashes;
  /// Under an uneven scale, the line is wider than `width` by this share in one direction, and narrower in the other.
  double squash = 0;
};

/// An outline that is filled, or drawn with a pen.
struct Mark {
  Outline outline;
  Paint paint;
  std::optional<Pen> pen;
  bool even_odd = false;
};

/// A mark, or a group of parts from back to front.
struct Part {
  std::optional<Mark> mark;
  std::vector<Part> parts;
  float opacity = 1;
  /// Its alpha is multiplied by that of each mask. Clip paths are masks too.
  std::vector<Part> masks;
  /// As a mask, its luminance counts as well as its alpha.
  bool masks_by_lightness = false;
  /// Nothing of it shows outside this.
  Box bounds;
};

struct Drawing {
  Part whole;
  /// Empty if the file gives no size.
  Box page;
};

/// Throws InputError.
Drawing drawing_of(const Document& document);

/// A colour in lower case, by its name, in hex, or as rgb() or hsl(), with its alpha.
std::optional<glm::vec4> css_colour(std::string_view text);

}  // namespace whorl::svg_reader
