#include "formats/svg_reader/drawing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <numbers>
#include <set>

#include "core/error.h"
#include "core/text.h"

namespace whorl::svg_reader {
namespace {

/// An element as it is being drawn. Through <use>, what it inherits from is not its parent in the file.
struct Scope {
  const Element& element;
  const Scope* outer = nullptr;
  Transform to_page{1};
  /// What percentages are of.
  Point viewport{0};
  /// Within a clip path, only the outlines count.
  bool clipping = false;
};

bool is_set(std::string_view value) { return !value.empty() && value != "none"; }

float share_of(std::string_view text) { return static_cast<float>(std::clamp(parse_length(text, 1), 0.0, 1.0)); }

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

Outline rounded_box(Point corner, Point size, Point radii) {
  if (size.x <= 0 || size.y <= 0) return {};
  radii = std::min(radii.x, radii.y) > 0 ? glm::min(radii, size / 2.0) : Point(0);
  const Point sides = size - 2.0 * radii;
  return parse_path(fmt::format(
      "M{0} {1} h{2} a{4} {5} 0 0 1 {4} {5} v{3} a{4} {5} 0 0 1 -{4} {5} h-{2} a{4} {5} 0 0 1 -{4} -{5} v-{3} "
      "a{4} {5} 0 0 1 {4} -{5} z",
      corner.x + radii.x, corner.y, sides.x, sides.y, radii.x, radii.y));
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

Paint plain_paint(glm::vec4 colour) { return {.stops = {{0, colour}}}; }

Part clip_to(const Box& box, const Transform& to_page) {
  return part_of({rounded_box(box.low, box.size(), Point(0)), plain_paint(glm::vec4(1))}, to_page);
}

class DrawingBuilder {
 public:
  explicit DrawingBuilder(const Document& document) : document_(document) {}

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
  /// <use> can repeat an element any number of times, so every value that is read counts towards a limit on size.
  std::string_view counted(std::string_view value) {
    constexpr std::size_t kMostCharacters = 64 << 20;
    if ((characters_ += value.size() + 8) > kMostCharacters) refuse_as_too_detailed();
    return value;
  }

  std::string_view inherited(const Scope& scope, std::string_view key, std::string_view otherwise) {
    for (const Scope* at = &scope; at != nullptr; at = at->outer) {
      const std::string_view value = counted(at->element.value(key));
      if (!value.empty() && value != "inherit") return value;
    }
    return otherwise;
  }

  static double diagonal(const Scope& scope) { return glm::length(scope.viewport) / std::numbers::sqrt2; }

  static Point pair(const Scope& scope, std::string_view x, std::string_view y, std::string_view otherwise = "0") {
    return {parse_length(scope.element.value(x, otherwise), scope.viewport.x),
            parse_length(scope.element.value(y, otherwise), scope.viewport.y)};
  }

  Part draw(const Element& element, const Scope& outer) {
    static const std::set<std::string_view> kDrawn = {
        "svg",     "g",    "a",    "switch",  "use",   "path",     "rect",     "circle",
        "ellipse", "line", "text", "polygon", "image", "polyline", "flowRoot", "foreignObject"};
    counted({});
    const bool used_symbol = element.name == "symbol" && outer.element.name == "use";
    if ((!kDrawn.contains(element.name) && !used_symbol) || element.value("display") == "none") return {};
    return draw_with_effects(element, outer);
  }

  Part draw_with_effects(const Element& element, const Scope& outer) {
    line_ = element.line;
    if (++drawn_ > kMostElements) refuse_as_too_detailed();
    if (++depth_ > kDeepestNesting)
      throw InputError("", "an element is a part of itself, or its links nest too deep; export it as a PNG");
    for (const auto& [key, value] : element.values) counted(value);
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
    if (inherited(scope, "visibility", "visible") != "visible") return part;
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

  static Outline outline_of(const Scope& scope) {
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

  Part marks_of(const Scope& scope) {
    const Outline outline = outline_of(scope);
    for (const Contour& contour : outline) curves_ += contour.curves.size();
    if (curves_ > kMostCurves) refuse_as_too_detailed();
    if (outline.empty()) return {};
    Part fill, stroke, both;
    if (auto paint = scope.clipping ? plain_paint(glm::vec4(1)) : paint_of(scope, "fill", outline)) {
      const bool even_odd = inherited(scope, scope.clipping ? "clip-rule" : "fill-rule", "") == "evenodd";
      fill = part_of({.outline = outline, .paint = std::move(*paint), .even_odd = even_odd}, scope.to_page);
    }
    if (!scope.clipping) {
      for (const char* key : {"marker", "marker-start", "marker-mid", "marker-end"}) {
        if (is_set(inherited(scope, key, ""))) refuse_feature("a marker, such as an arrowhead");
      }
      if (auto paint = paint_of(scope, "stroke", outline)) {
        if (Pen pen = pen_of(scope); pen.width > 0)
          stroke = part_of({outline, std::move(*paint), std::move(pen)}, scope.to_page);
      }
    }
    const std::string_view order = inherited(scope, "paint-order", "");
    if (order.find("stroke") < order.find("fill")) std::swap(fill, stroke);
    add_part(both, std::move(fill));
    add_part(both, std::move(stroke));
    return both;
  }

  // A map M stretches by s₁ one way and s₂ the other, where  s₁ · s₂ = |det M|  and  s₁² + s₂² = Σ mᵢⱼ².
  Pen pen_of(const Scope& scope) {
    constexpr std::size_t kMostDashes = 8;
    const glm::dmat2 map(scope.element.value("vector-effect") == "non-scaling-stroke" ? Transform(1) : scope.to_page);
    const double squares = glm::dot(map[0], map[0]) + glm::dot(map[1], map[1]), area = std::abs(glm::determinant(map));
    const double scale = std::sqrt(squares + 2 * area) / 2;
    const auto length = [&](std::string_view text) { return parse_length(text, diagonal(scope)) * scale; };
    const std::string_view cap = inherited(scope, "stroke-linecap", ""), join = inherited(scope, "stroke-linejoin", "");
    Pen pen{.width = length(inherited(scope, "stroke-width", "1")),
            .miter_limit = std::clamp(parse_length(inherited(scope, "stroke-miterlimit", "4"), 1), 1.0, 20.0),
            .dash_offset = length(inherited(scope, "stroke-dashoffset", "0")),
            .cap = std::string(cap == "round" || cap == "square" ? cap : "butt"),
            .join = std::string(join == "round" || join == "bevel" ? join : "miter"),
            .squash = std::sqrt(std::max(squares - 2 * area, 0.0)) / (2 * scale)};
    if (const std::string_view dashes = inherited(scope, "stroke-dasharray", ""); is_set(dashes)) {
      for (const std::string_view dash : words_of(dashes, " ,")) pen.dashes.push_back(length(dash));
      if (pen.dashes.size() > kMostDashes || scope.element.values.contains("pathLength"))
        refuse_feature("an unusual pattern of dashes");
      if (pen.dashes.empty() || std::ranges::min(pen.dashes) < 0 || std::ranges::max(pen.dashes) == 0) pen.dashes = {};
    }
    return pen;
  }

  glm::vec4 colour_of(const Scope& scope, std::string_view given) {
    std::string text = lower_case(counted(given));
    if (text == "currentcolor") text = lower_case(inherited(scope, "color", "black"));
    if (const std::optional<glm::vec4> colour = css_colour(text)) return *colour;
    refuse_feature("the colour " + in_quotes(given));
  }

  /// `key` is "fill" or "stroke".
  std::optional<Paint> paint_of(const Scope& scope, const std::string& key, const Outline& outline) {
    std::string_view text = inherited(scope, key, key == "fill" ? "black" : "none");
    const float opacity = share_of(inherited(scope, key + "-opacity", "1"));
    const bool links = text.starts_with("url(");
    const Element* server = links ? document_.linked(text) : nullptr;
    if (links && server == nullptr) text = trimmed(text.substr(std::min(text.find(')'), text.size() - 1) + 1));
    if (!is_set(text) || opacity == 0) return std::nullopt;
    Paint paint =
        server != nullptr ? gradient_of(scope, *server, bounds_of(outline)) : plain_paint(colour_of(scope, text));
    for (Paint::Stop& stop : paint.stops) stop.colour.a *= opacity;
    const bool shows = std::ranges::any_of(paint.stops, [](const Paint::Stop& stop) { return stop.colour.a > 0; });
    return shows ? std::optional(std::move(paint)) : std::nullopt;
  }

  Paint gradient_of(const Scope& scope, const Element& gradient, const Box& object) {
    constexpr std::size_t kLongestChain = 16;
    const bool radial = gradient.name == "radialGradient";
    if (!radial && gradient.name != "linearGradient") refuse_feature("a fill with a pattern, a bitmap or a mesh");
    // A gradient takes what it lacks from the one that it links to.
    std::vector<const Element*> chain;
    for (const Element* at = &gradient; at != nullptr && chain.size() < kLongestChain;
         at = document_.linked(counted(at->value("href"))))
      chain.push_back(at);
    const auto value = [&](std::string_view key, std::string_view otherwise) {
      const auto found = std::ranges::find_if(chain, [&](const Element* one) { return one->values.contains(key); });
      return counted(found == chain.end() ? otherwise : (*found)->value(key));
    };
    Paint paint;
    for (const Element* link : chain) {
      if (paint.stops.empty()) paint.stops = stops_of(*link);
    }
    const bool by_object = value("gradientUnits", "") != "userSpaceOnUse";
    const Point whole = by_object ? Point(1) : scope.viewport;
    const auto point = [&](std::string_view x, std::string_view y) {
      return Point(parse_length(x, whole.x), parse_length(y, whole.y));
    };
    const std::string_view cx = value("cx", "50%"), cy = value("cy", "50%");
    const Point origin = radial ? point(cx, cy) : point(value("x1", "0"), value("y1", "0"));
    const Point axis = radial ? Point(parse_length(value("r", "50%"), glm::length(whole) / std::numbers::sqrt2), 0)
                              : point(value("x2", "100%"), value("y2", "0")) - origin;
    const Transform to_page = scope.to_page * (by_object ? placing(object.low, object.size()) : Transform(1)) *
                              parse_transform(value("gradientTransform", "")) *
                              Transform(axis.x, axis.y, 0, -axis.y, axis.x, 0, origin.x, origin.y, 1);
    if (!std::isnormal(glm::determinant(to_page)))
      return paint.stops.empty() ? paint : plain_paint(paint.stops.back().colour);
    paint.from_page = glm::inverse(to_page);
    if (radial) {
      if (parse_length(value("fr", "0"), 1) != 0) refuse_feature("a gradient between two circles");
      const Point focus = (point(value("fx", cx), value("fy", cy)) - origin) / axis.x;
      paint.focus = focus / std::max(glm::length(focus) / 0.999, 1.0);
    }
    const std::string_view spread = value("spreadMethod", "");
    if (spread == "repeat") paint.spread = Paint::Spread::kRepeat;
    if (spread == "reflect") paint.spread = Paint::Spread::kReflect;
    return paint;
  }

  std::vector<Paint::Stop> stops_of(const Element& gradient) {
    std::vector<Paint::Stop> stops;
    const Scope root{document_.root()}, own{gradient, &root};
    for (const Element* stop : gradient.children) {
      // Each stop's memory counts towards the limit on size too.
      characters_ += sizeof(Paint::Stop);
      const std::string_view offset = counted(stop->value("offset", "0"));
      if (stop->name != "stop") continue;
      glm::vec4 colour = colour_of({*stop, &own}, stop->value("stop-color", "black"));
      colour.a *= share_of(counted(stop->value("stop-opacity", "1")));
      stops.push_back({std::max<double>(share_of(offset), stops.empty() ? 0 : stops.back().offset), colour});
    }
    return stops;
  }

  const Document& document_;
  std::size_t drawn_ = 0, curves_ = 0, characters_ = 0;
  int depth_ = 0, line_ = 0;
};

}  // namespace

// Along a radial gradient, t is the share of the way from the focus f to the unit circle, through the point p:
//   |f + d / t| = 1,  d = p − f   ⇒   t = (f·d + √((f·d)² + |d|² · (1 − |f|²))) / (1 − |f|²)
glm::vec4 Paint::at(Point point) const {
  if (stops.size() == 1) return stops[0].colour;
  const Point own = moved(from_page, point);
  double t = own.x;
  if (focus) {
    const Point d = own - *focus;
    const double along = glm::dot(*focus, d), room = 1 - glm::dot(*focus, *focus);
    t = (along + std::sqrt(along * along + glm::dot(d, d) * room)) / room;
  }
  if (spread == Spread::kRepeat) t -= std::floor(t);
  if (spread == Spread::kReflect) t = std::abs(t - 2 * std::round(t / 2));
  const auto after = std::ranges::upper_bound(stops, t, {}, &Stop::offset);
  if (after == stops.begin()) return after->colour;
  const Stop& before = *(after - 1);
  if (after == stops.end()) return before.colour;
  return glm::mix(before.colour, after->colour,
                  static_cast<float>((t - before.offset) / (after->offset - before.offset)));
}

Drawing drawing_of(const Document& document) { return DrawingBuilder(document).build(); }

}  // namespace whorl::svg_reader
