#include "formats/svg_reader/geometry.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <map>
#include <numbers>

#include "core/error.h"
#include "core/text.h"
#include "formats/svg_reader/document.h"

namespace whorl::svg_reader {
namespace {

/// Reads numbers that may run together, as in "1.5.5-2".
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  /// What is left, from the next thing that is no separator.
  std::string_view rest() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n,"), rest_.size()));
    return rest_;
  }
  bool at_number() { return rest().substr(0, 1).find_first_of("+-.0123456789") == 0; }

  char character() {
    if (rest().empty()) throw InputError("", "the SVG is damaged: a path ends too soon");
    const char first = rest_[0];
    rest_.remove_prefix(1);
    return first;
  }

  double number() {
    constexpr double kLargestNumber = 1e12;
    const char* start = rest().data() + (rest_.starts_with('+') ? 1 : 0);
    double value = 0;
    const auto [end, error] = fast_float::from_chars(start, rest_.data() + rest_.size(), value);
    if (error != std::errc() || !(std::abs(value) <= kLargestNumber)) {
      throw InputError("", "the SVG is damaged: a number of a usual size should stand at " +
                               (rest_.empty() ? "the end of a value" : in_quotes(rest_.substr(0, 20))));
    }
    rest_.remove_prefix(end - rest_.data());
    return value;
  }

  Point point() {
    const double x = number();
    return {x, number()};
  }

 private:
  std::string_view rest_;
};

Transform turning(double radians) {
  return {std::cos(radians), std::sin(radians), 0, -std::sin(radians), std::cos(radians), 0, 0, 0, 1};
}

Transform transform_named(std::string_view name, const std::vector<double>& n) {
  const std::size_t count = n.size();
  if (name == "matrix" && count == 6) return {n[0], n[1], 0, n[2], n[3], 0, n[4], n[5], 1};
  if (name == "translate" && (count == 1 || count == 2)) return placing({n[0], count == 2 ? n[1] : 0});
  if (name == "scale" && (count == 1 || count == 2)) return placing(Point(0), {n[0], n.back()});
  if (name == "skewX" && count == 1) return {1, 0, 0, std::tan(glm::radians(n[0])), 1, 0, 0, 0, 1};
  if (name == "skewY" && count == 1) return {1, std::tan(glm::radians(n[0])), 0, 0, 1, 0, 0, 0, 1};
  if (name != "rotate" || (count != 1 && count != 3)) refuse_feature("the transform " + in_quotes(name));
  const Point centre = count == 3 ? Point(n[1], n[2]) : Point(0);
  return placing(centre) * turning(glm::radians(n[0])) * placing(-centre);
}

class PathReader {
 public:
  explicit PathReader(std::string_view text) : text_(text) {}

  Outline read() {
    char command = 0;
    while (!text_.rest().empty()) {
      // More numbers repeat the last command, and those after a move are lines.
      if (!text_.at_number() || command == 0 || command == 'z' || command == 'Z') {
        command = text_.character();
      } else if (command == 'm' || command == 'M') {
        command = command == 'm' ? 'l' : 'L';
      }
      const bool relative = command >= 'a';
      follow(relative ? static_cast<char>(command - 'a' + 'A') : command, relative ? pen_ : Point(0));
    }
    return std::move(outline_);
  }

 private:
  void follow(char command, Point origin) {
    const auto next = [&] { return origin + text_.point(); };
    const auto mirrored = [&](char plain, char smooth) {
      return last_ == plain || last_ == smooth ? 2.0 * pen_ - control_ : pen_;
    };
    if (command == 'M') {
      start_ = pen_ = next();
      drawing_ = false;
    } else if (command == 'Z') {
      line_to(start_);
      outline_.back().closed = true;
      drawing_ = false;
    } else if (command == 'L') {
      line_to(next());
    } else if (command == 'H') {
      line_to({origin.x + text_.number(), pen_.y});
    } else if (command == 'V') {
      line_to({pen_.x, origin.y + text_.number()});
    } else if (command == 'C' || command == 'S') {
      const Point first = command == 'C' ? next() : mirrored('C', 'S');
      control_ = next();
      curve_to(first, control_, next());
    } else if (command == 'Q' || command == 'T') {
      control_ = command == 'Q' ? next() : mirrored('Q', 'T');
      const Point end = next();
      curve_to(glm::mix(pen_, control_, 2.0 / 3), glm::mix(end, control_, 2.0 / 3), end);
    } else if (command == 'A') {
      const Point radii = glm::abs(text_.point());
      const double tilt = glm::radians(text_.number());
      const bool large = text_.character() != '0', clockwise = text_.character() != '0';
      arc_to(radii, tilt, large, clockwise, next());
    } else {
      throw InputError("", "the SVG is damaged: a path has a command that does not exist");
    }
    last_ = command;
  }

  void curve_to(Point first, Point second, Point end) {
    if (++curves_ > kMostCurves) refuse_as_too_detailed();
    if (!drawing_) outline_.emplace_back();
    drawing_ = true;
    outline_.back().curves.push_back({pen_, first, second, end});
    pen_ = end;
  }

  void line_to(Point end) { curve_to(glm::mix(pen_, end, 1.0 / 3), glm::mix(pen_, end, 2.0 / 3), end); }

  // Where the ellipse is a unit circle, a chord of length 2h has the centre at √(1 − h²) from its middle. A piece of
  // the circle of angle θ is a curve whose handles are 4/3 · tan(θ/4) long (SVG 2, appendix B.2).
  void arc_to(Point radii, double tilt, bool large, bool clockwise, Point end) {
    constexpr double kTiny = 1e-12, kTurn = 2 * std::numbers::pi;
    if (std::min(radii.x, radii.y) < kTiny) return line_to(end);
    const Point chord = moved(turning(-tilt), end - pen_) / radii;
    const double length = glm::length(chord), half = std::min(length / 2, 1.0);
    if (length < kTiny) return line_to(end);
    const Point along = chord / length;
    const Point from =
        -half * along - Point(-along.y, along.x) * std::sqrt(1 - half * half) * (large == clockwise ? -1.0 : 1.0);
    // Radii that are too short to span the chord grow until they do.
    const Transform ellipse =
        placing(pen_) * turning(tilt) * placing(Point(0), radii * std::max(length / 2, 1.0)) * placing(-from);
    const double sweep = (large ? kTurn - 2 * std::asin(half) : 2 * std::asin(half)) * (clockwise ? 1 : -1);
    const auto pieces = static_cast<int>(std::ceil(std::abs(sweep) / (kTurn / 8)));
    const double step = sweep / pieces, handle = 4.0 / 3 * std::tan(step / 4);
    for (int i = 0; i < pieces; ++i) {
      const Point a = moved(turning(i * step), from), b = moved(turning(step), a);
      curve_to(moved(ellipse, a + handle * Point(-a.y, a.x)), moved(ellipse, b - handle * Point(-b.y, b.x)),
               i + 1 == pieces ? end : moved(ellipse, b));
    }
  }

  Scanner text_;
  Outline outline_;
  Point pen_{0}, start_{0}, control_{0};
  char last_ = 0;
  bool drawing_ = false;
  std::size_t curves_ = 0;
};

}  // namespace

std::vector<double> parse_numbers(std::string_view text) {
  std::vector<double> numbers;
  for (Scanner scanner(text); !scanner.rest().empty();) numbers.push_back(scanner.number());
  return numbers;
}

double parse_length(std::string_view text, double whole) {
  static const std::map<std::string_view, double> kPixelsIn = {
      {"", 1}, {"px", 1}, {"pt", 96.0 / 72}, {"pc", 16}, {"in", 96}, {"cm", 96 / 2.54}, {"mm", 96 / 25.4}};
  Scanner scanner(text);
  const double number = scanner.number();
  if (scanner.rest() == "%") return number / 100 * whole;
  const auto unit = kPixelsIn.find(scanner.rest());
  if (unit == kPixelsIn.end()) refuse_feature("the length " + in_quotes(text));
  return number * unit->second;
}

Transform parse_transform(std::string_view text) {
  Transform whole(1);
  if (text == "none") return whole;
  for (const std::string_view step : words_of(text, ")")) {
    const std::vector<std::string_view> parts = words_of(Scanner(step).rest(), "(");
    if (parts.empty()) continue;
    if (parts.size() != 2 || parts[1].find_first_of("pdt%") != std::string_view::npos)
      refuse_feature("the transform " + in_quotes(text));
    whole *= transform_named(trimmed(parts[0]), parse_numbers(parts[1]));
  }
  return whole;
}

Outline parse_path(std::string_view text) { return PathReader(text).read(); }

Box bounds_of(const Outline& outline) {
  constexpr int kSteps = 32;
  Box box;
  for (const Contour& contour : outline) {
    for (const auto& [a, b, c, d] : contour.curves) {
      for (int i = 0; i <= kSteps; ++i) {
        const double t = static_cast<double>(i) / kSteps, s = 1 - t;
        const Point point = a + 3 * s * s * t * (b - a) + 3 * s * t * t * (c - a) + t * t * t * (d - a);
        box = box.joined({point, point});
      }
    }
  }
  return box;
}

}  // namespace whorl::svg_reader
