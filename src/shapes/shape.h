#pragma once

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <memory>

#include "core/vectors.h"
#include "shapes/figure.h"

namespace whorl {

/// A region of the stage: a disc, or a figure. Flows and particles know it only through the functions here and in
/// shapes/shape-inl.h.
struct Shape {
  glm::vec2 centre{640, 360};
  /// For a figure, that of a disc which holds it.
  float radius = 60;
  std::shared_ptr<const Figure> figure;
  /// The figure's longer side, and where its x axis points.
  float size = 1;
  glm::vec2 heading{1, 0};

  [[nodiscard]] glm::vec2 in_figure(glm::vec2 point) const {
    const float x = point.x - centre.x, y = point.y - centre.y;
    return glm::vec2(x * heading.x + y * heading.y, y * heading.x - x * heading.y) * (1 / size);
  }
  [[nodiscard]] glm::vec2 turned(glm::vec2 own) const {
    return {own.x * heading.x - own.y * heading.y, own.x * heading.y + own.y * heading.x};
  }
  [[nodiscard]] glm::vec2 on_stage(glm::vec2 own) const { return centre + turned(own) * size; }

  /// The signed distance to its rim, which is negative inside.
  [[nodiscard]] float distance(glm::vec2 point) const {
    return figure ? figure->distances.at(in_figure(point)).distance * size : glm::distance(point, centre) - radius;
  }
  /// The same as distance(point) < clearance, but quicker.
  [[nodiscard]] bool contains(glm::vec2 point, float clearance = 0) const {
    if (!figure) return glm::dot(point - centre, point - centre) < (radius + clearance) * (radius + clearance);
    const glm::vec2 own = in_figure(point);
    const float margin = clearance / size + 2 * figure->distances.cell();
    return std::abs(own.y) < figure->half.y + margin && std::abs(own.x) < figure->half.x + margin &&
           distance(point) < clearance;
  }
  /// The outward unit normal.
  [[nodiscard]] glm::vec2 normal(glm::vec2 point) const {
    return unit_or(figure ? turned(figure->distances.at(in_figure(point)).slope) : point - centre, {1, 0});
  }
  /// How far it reaches from its centre in a direction of length 1.
  [[nodiscard]] float extent(glm::vec2 direction) const {
    return figure ? glm::dot(glm::abs(in_figure(centre + direction * size)), figure->half) * size : radius;
  }
  /// How far from its rim it turns a flow aside.
  [[nodiscard]] float band() const { return figure ? DistanceField::reach() * size : std::max(1.5f * radius, 40.0f); }
  friend bool operator==(const Shape&, const Shape&) = default;
};

}  // namespace whorl
