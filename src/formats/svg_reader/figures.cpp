#include "formats/svg_reader/figures.h"

#include <fmt/format.h>

namespace whorl::svg_reader {

Outline rounded_box(Point corner, Point size, Point radii) {
  if (size.x <= 0 || size.y <= 0) return {};
  radii = std::min(radii.x, radii.y) > 0 ? glm::min(radii, size / 2.0) : Point(0);
  const Point sides = size - 2.0 * radii;
  return parse_path(fmt::format(
      "M{0} {1} h{2} a{4} {5} 0 0 1 {4} {5} v{3} a{4} {5} 0 0 1 -{4} {5} h-{2} a{4} {5} 0 0 1 -{4} -{5} v-{3} "
      "a{4} {5} 0 0 1 {4} -{5} z",
      corner.x + radii.x, corner.y, sides.x, sides.y, radii.x, radii.y));
}

Outline outline_of(const Scope& scope) {
  const Element& element = scope.element;
  const std::string& name = element.name;
  if (name == "path") return parse_path(element.value("d"));
  if (name == "polygon" || name == "polyline") {
    if (element.value("points").empty()) return {};
    return parse_path(fmt::format("M{}{}", element.value("points"), name == "polygon" ? "z" : ""));
  }
  if (name == "line") {
    const Point from = pair(scope, "x1", "y1"), to = pair(scope, "x2", "y2");
    return parse_path(fmt::format("M{} {} {} {}", from.x, from.y, to.x, to.y));
  }
  Point radii = pair(scope, "rx", "ry");
  if (!element.values.contains("rx")) radii.x = radii.y;
  if (!element.values.contains("ry")) radii.y = radii.x;
  if (name == "rect") return rounded_box(pair(scope, "x", "y"), pair(scope, "width", "height"), radii);
  if (name == "circle") radii = Point(parse_length(element.value("r", "0"), diagonal(scope)));
  // The outline starts at its rightmost point, where SVG starts the dashes.
  if (radii.x <= 0 || radii.y <= 0) return {};
  const Point centre = pair(scope, "cx", "cy");
  return parse_path(fmt::format("M{0} {1} a{2} {3} 0 0 1 -{4} 0 a{2} {3} 0 0 1 {4} 0 z", centre.x + radii.x, centre.y,
                                radii.x, radii.y, 2 * radii.x));
}

}  // namespace whorl::svg_reader
