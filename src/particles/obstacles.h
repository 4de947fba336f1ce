#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "core/draw_list.h"
#include "core/params.h"

namespace whorl {

/// A disc on the stage that a flow goes around.
struct Obstacle {
  glm::vec2 centre{640, 360};
  float radius = 60;
  friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

using Obstacles = Records<Obstacle, 16>;

/// Adds the list `obstacles`, and returns the row of its count.
Param& declare_obstacles(ParamTable& table, Obstacles& obstacles);

/// The last obstacle that covers the point.
std::optional<int> obstacle_at(const Obstacles& obstacles, glm::vec2 point);

/// Removes the obstacle under the point, or else places one there if there is room.
void toggle_obstacle(Obstacles& obstacles, glm::vec2 point);

/// A point of the stage held to the range of a parameter that stores one, such as an obstacle's centre.
glm::vec2 storable_point(glm::vec2 point);
inline constexpr double kFarthestPoint = 20000;

/// Adds a layer of "stone" sprites, if there are any obstacles.
void describe_obstacles(const Obstacles& obstacles, View& view);

}  // namespace whorl
