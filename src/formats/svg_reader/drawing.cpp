#include "formats/svg_reader/drawing.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/text.h"
#include "formats/svg_reader/figures.h"
#include "formats/svg_reader/styles.h"

namespace whorl::svg_reader {
namespace {

/// From a viewBox to the box that shows it.
Transform fitting(const Box& view, const Box& port, std::string_view rule) {
  const auto has = [&](std::string_view word) { return rule.find(word) != std::string_view::npos; };
  Point scale = port.size() / view.size();
  if (!has("none")) scale = Point(has("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y));
  const Point side(has("xMin") ? 0 : has("xMax") ? 1 : 0.5, has("YMin") ? 0 : has("YMax") ? 1 : 0.5);
  return placing(port.low - view.low * scale + side * (port.size() - view.size() * scale), scale);
}

Box view_box_of(const Element& element) {
  const std::vector<double> n = parse_numbers(element.value("viewBox"));
  return n.size() == 4 ? Box{{n[0], n[1]}, {n[0] + n[2], n[1] + n[3]}} : Box();
}

Part part_of(Mark mark, const Transform& to_page) {
  for (Contour& contour : mark.outline) {
    for (Curve& curve : contour.curves) {
      for (Point& point : curve) point = moved(to_page, point);
    }
  }
  const std::optional<Pen>& pen = mark.pen;
  const double reach = pen ? pen->width / 2 * std::max(pen->join == "miter" ? pen->miter_limit : 0, 1.5) : 0;
  const Box bounds = bounds_of(mark.outline).grown(reach);
  return {.mark = std::move(mark), .bounds = bounds};
}

void add_part(Part& group, Part part) {
  if (part.bounds.empty()) return;
  group.bounds = group.bounds.joined(part.bounds);
  group.parts.push_back(std::move(part));
}

void add_mask(Part& part, Part mask) {
  part.bounds = part.bounds.within(mask.bounds);
  part.masks.push_back(std::move(mask));
}

Part clip_to(const Box& box, const Transform& to_page) {
  return part_of({rounded_box(box.low, box.size(), Point(0)), plain_paint(glm::vec4(1))}, to_page);
}

class DrawingBuilder {
 public:
  explicit DrawingBuilder(const Document& document) : document_(document), styles_(document) {}

  Drawing build() {
    const Element& root = document_.root();
    try {
      Drawing drawing{.page = view_box_of(root)};
      const Box view = drawing.page;
      // Web pages size an icon in ems or percentages, which say nothing of its own shape.
      const auto side = [&](std::string_view key) {
        const std::string_view text = root.value(key);
        return text.empty() || text == "auto" || text.ends_with('%') || text.ends_with("em") ? 0
                                                                                             : parse_length(text, 0);
      };
      if (const Box sized{Point(0), {side("width"), side("height")}}; !sized.empty()) drawing.page = sized;
      Scope scope{.element = root, .viewport = drawing.page.empty() ? Point(300, 150) : drawing.page.size()};
      if (!view.empty()) {
        scope.to_page = fitting(view, drawing.page, root.value("preserveAspectRatio"));
        scope.viewport = view.size();
      }
      drawing.whole = draw(root, scope);
      return drawing;
    } catch (const InputError& error) {
      throw error.at(fmt::format("line {}", std::max(line_, root.line)));
    }
  }

 private:
  Part draw(const Element& element, const Scope& outer) {
    static const std::set<std::string_view> kDrawn = {
        "svg",     "g",    "a",    "switch",  "use",   "path",     "rect",     "circle",
        "ellipse", "line", "text", "polygon", "image", "polyline", "flowRoot", "foreignObject"};
    styles_.counted({});
    const bool used_symbol = element.name == "symbol" && outer.element.name == "use";
    if ((!kDrawn.contains(element.name) && !used_symbol) || element.value("display") == "none") return {};
    return draw_with_effects(element, outer);
  }

  Part draw_with_effects(const Element& element, const Scope& outer) {
    line_ = element.line;
    if (++drawn_ > kMostElements) refuse_as_too_detailed();
    if (++depth_ > kDeepestNesting)
      throw InputError("", "an element is a part of itself, or its links nest too deep; export it as a PNG");
    for (const auto& [key, value] : element.values) styles_.counted(value);
    Scope scope{element, &outer, outer.to_page * parse_transform(element.value("transform")), outer.viewport,
                outer.clipping};
    if (element.name == "use") scope.to_page *= placing(pair(scope, "x", "y"));
    Part part = content_of(scope);
    line_ = element.line;
    if (!scope.clipping && element.value("opacity") != "inherit")
      part.opacity = share_of(element.value("opacity", "1"));
    if (part.opacity == 0) part = {};
    if (!part.bounds.empty()) {
      refuse_effects(element);
      for (const char* key : {"clip-path", "mask"}) apply_mask(scope, element.value(key), part);
    }
    --depth_;
    return part;
  }

  static void refuse_effects(const Element& element) {
    if (is_set(element.value("filter"))) refuse_feature("a filter, such as a blur or a shadow");
    if (element.value("mix-blend-mode", "normal") != "normal") refuse_feature("a blend mode");
    if (is_set(element.value("transform")) && element.values.contains("transform-origin"))
      refuse_feature("a transform-origin");
  }

  void apply_mask(const Scope& masked, std::string_view link, Part& part) {
    if (!is_set(link)) return;
    if (!link.starts_with("url(")) refuse_feature("the clip " + in_quotes(link));
    const Element* element = document_.linked(link);
    if (element == nullptr || (element->name != "clipPath" && element->name != "mask")) return;
    const bool clips = element->name == "clipPath";
    if (element->value(clips ? "clipPathUnits" : "maskContentUnits") == "objectBoundingBox")
      refuse_feature("a clip or a mask in the units of its object");
    // It inherits from where it stands in the file, and not from what it masks.
    std::deque<Scope> scopes;
    for (const Element* at = element->parent; at != nullptr; at = at->parent) {
      scopes.push_back({*at, nullptr, masked.to_page, masked.viewport, clips});
      if (scopes.size() > 1) scopes[scopes.size() - 2].outer = &scopes.back();
    }
    Part mask = draw_with_effects(*element, scopes.front());
    mask.masks_by_lightness = !clips && element->value("mask-type") != "alpha";
    if (!clips && element->value("maskUnits") == "userSpaceOnUse") {
      const Scope own{.element = *element, .viewport = masked.viewport};
      const Point corner = pair(own, "x", "y", "-10%");
      if (element->values.contains("width"))
        add_mask(mask, clip_to({corner, corner + pair(own, "width", "height", "120%")}, masked.to_page));
    }
    add_mask(part, std::move(mask));
  }

  Part content_of(const Scope& scope) {
    const Element& element = scope.element;
    const std::string& name = element.name;
    if (name == "symbol" || (name == "svg" && element.parent != nullptr)) return inner_page(scope);
    if (name == "svg" || name == "g" || name == "a" || name == "switch" || name == "clipPath" || name == "mask")
      return children_of(scope);
    Part part;
    if (name == "use") {
      if (const Element* used = document_.linked(element.value("href"))) add_part(part, draw(*used, scope));
      return part;
    }
    if (styles_.inherited(scope, "visibility", "visible") != "visible") return part;
    if (name == "text" || name == "flowRoot") {
      // Inkscape leaves an empty one wherever its text tool was clicked.
      if (element.text.empty()) return part;
      throw InputError("", "it has live text, " + in_quotes(element.text) +
                               ", which needs its font; convert the text to outlines (Type > Create Outlines in "
                               "Illustrator, Path > Object to Path in Inkscape), or export it as a PNG");
    }
    if (name == "image" && !element.value("href").starts_with("data:"))
      static_cast<void>(document_.linked(element.value("href")));
    if (name == "image" || name == "foreignObject")
      refuse_feature(name == "image" ? "a bitmap inside it" : "a piece of a web page inside it");
    return marks_of(scope);
  }

  Part children_of(const Scope& scope) {
    Part group;
    for (const Element* child : scope.element.children) {
      // Illustrator keeps its own data in the first choice of a <switch>.
      if (child->values.contains("requiredExtensions")) continue;
      add_part(group, draw(*child, scope));
      if (scope.element.name == "switch" && !group.parts.empty()) break;
    }
    return group;
  }

  /// An <svg> within another, or a <symbol>. A <use> of it may give its size.
  Part inner_page(const Scope& scope) {
    const Element &element = scope.element, &user = scope.outer->element;
    const auto side = [&](std::string_view key, double whole) {
      const std::string_view own = element.value(key, "100%");
      return parse_length(user.name == "use" ? user.value(key, own) : own, whole);
    };
    const Point corner = pair(scope, "x", "y");
    const Box port{corner, corner + Point(side("width", scope.viewport.x), side("height", scope.viewport.y))};
    if (port.empty()) return {};
    const Box view = view_box_of(element);
    Scope inner = scope;
    inner.to_page *= view.empty() ? placing(corner) : fitting(view, port, element.value("preserveAspectRatio"));
    inner.viewport = view.empty() ? port.size() : view.size();
    Part part = children_of(inner);
    const std::string_view overflow = element.value("overflow");
    if (overflow != "visible" && overflow != "auto") add_mask(part, clip_to(port, scope.to_page));
    return part;
  }

  Part marks_of(const Scope& scope) {
    const Outline outline = outline_of(scope);
    for (const Contour& contour : outline) curves_ += contour.curves.size();
    if (curves_ > kMostCurves) refuse_as_too_detailed();
    if (outline.empty()) return {};
    Part fill, stroke, both;
    if (auto paint = scope.clipping ? plain_paint(glm::vec4(1)) : styles_.paint_of(scope, "fill", outline)) {
      const bool even_odd = styles_.inherited(scope, scope.clipping ? "clip-rule" : "fill-rule", "") == "evenodd";
      fill = part_of({.outline = outline, .paint = std::move(*paint), .even_odd = even_odd}, scope.to_page);
    }
    if (!scope.clipping) {
      for (const char* key : {"marker", "marker-start", "marker-mid", "marker-end"}) {
        if (is_set(styles_.inherited(scope, key, ""))) refuse_feature("a marker, such as an arrowhead");
      }
      if (auto paint = styles_.paint_of(scope, "stroke", outline)) {
        if (Pen pen = styles_.pen_of(scope); pen.width > 0)
          stroke = part_of({outline, std::move(*paint), std::move(pen)}, scope.to_page);
      }
    }
    const std::string_view order = styles_.inherited(scope, "paint-order", "");
    if (order.find("stroke") < order.find("fill")) std::swap(fill, stroke);
    add_part(both, std::move(fill));
    add_part(both, std::move(stroke));
    return both;
  }

  const Document& document_;
  Styles styles_;
  std::size_t drawn_ = 0, curves_ = 0;
  int depth_ = 0, line_ = 0;
};

}  // namespace

Drawing drawing_of(const Document& document) { return DrawingBuilder(document).build(); }

}  // namespace whorl::svg_reader
