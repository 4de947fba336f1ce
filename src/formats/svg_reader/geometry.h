#pragma once

#include <array>
#include <glm/common.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <string_view>
#include <vector>

// SVG's small languages for numbers, lengths, transforms and paths. Each reader throws InputError.
namespace whorl::svg_reader {

using Point = glm::dvec2;
/// An affine map.
using Transform = glm::dmat3;

inline Point moved(const Transform& transform, Point point) { return {transform * glm::dvec3(point, 1)}; }
/// Scales, and then shifts.
inline Transform placing(Point shift, Point scale = Point(1)) {
  return {scale.x, 0, 0, 0, scale.y, 0, shift.x, shift.y, 1};
}

/// An upright rectangle, which starts empty.
struct Box {
  Point low{1e300}, high{-1e300};

  [[nodiscard]] bool empty() const { return !(low.x < high.x && low.y < high.y); }
  [[nodiscard]] Point size() const { return high - low; }
  [[nodiscard]] Box grown(double margin) const { return {low - margin, high + margin}; }
  [[nodiscard]] Box joined(const Box& other) const { return {glm::min(low, other.low), glm::max(high, other.high)}; }
  [[nodiscard]] Box within(const Box& other) const { return {glm::max(low, other.low), glm::min(high, other.high)}; }
};

/// A cubic Bézier curve's four points. A straight line is one too.
using Curve = std::array<Point, 4>;
struct Contour {
  std::vector<Curve> curves;
  bool closed = false;
};
using Outline = std::vector<Contour>;

/// In one drawing, and so also in one path.
inline constexpr std::size_t kMostCurves = 300'000;

/// Numbers with spaces or commas between them.
std::vector<double> parse_numbers(std::string_view text);
/// A number with any unit, in pixels. 100% is `whole`.
double parse_length(std::string_view text, double whole);
Transform parse_transform(std::string_view text);
/// A <path>'s d.
Outline parse_path(std::string_view text);

Box bounds_of(const Outline& outline);

}  // namespace whorl::svg_reader
