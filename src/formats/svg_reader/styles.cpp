#include "formats/svg_reader/styles.h"

#include <cmath>
#include <glm/matrix.hpp>

#include "core/text.h"

namespace whorl::svg_reader {

std::string_view Styles::counted(std::string_view value) {
  constexpr std::size_t kMostCharacters = 64 << 20;
  if ((characters_ += value.size() + 8) > kMostCharacters) refuse_as_too_detailed();
  return value;
}

std::string_view Styles::inherited(const Scope& scope, std::string_view key, std::string_view otherwise) {
  for (const Scope* at = &scope; at != nullptr; at = at->outer) {
    const std::string_view value = counted(at->element.value(key));
    if (!value.empty() && value != "inherit") return value;
  }
  return otherwise;
}

// A map M stretches by s₁ one way and s₂ the other, where  s₁ · s₂ = |det M|  and  s₁² + s₂² = Σ mᵢⱼ².
Pen Styles::pen_of(const Scope& scope) {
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

glm::vec4 Styles::colour_of(const Scope& scope, std::string_view given) {
  std::string text = lower_case(counted(given));
  if (text == "currentcolor") text = lower_case(inherited(scope, "color", "black"));
  if (const std::optional<glm::vec4> colour = css_colour(text)) return *colour;
  refuse_feature("the colour " + in_quotes(given));
}

std::optional<Paint> Styles::paint_of(const Scope& scope, const std::string& key, const Outline& outline) {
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

Paint Styles::gradient_of(const Scope& scope, const Element& gradient, const Box& object) {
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

std::vector<Paint::Stop> Styles::stops_of(const Element& gradient) {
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

}  // namespace whorl::svg_reader
