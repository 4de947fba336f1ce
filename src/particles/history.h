#pragma once

#include <glm/vec3.hpp>
#include <limits>
#include <span>
#include <vector>

#include "core/draw_list.h"
#include "core/function_ref.h"

namespace whorl {

/// Trails for a camera that moves: each particle's last few places in the world, drawn as lines every frame.
class History {
 public:
  struct Shape {
    /// Particles past the first kMostTrails leave no trail.
    std::size_t particles = 0;
    int segments = 0;
    int ticks_per_segment = 1;
    friend bool operator==(const Shape&, const Shape&) = default;
  };
  struct Style {
    float radius = 0;
    float alpha = 1;
    float hue = 0.5f;
    /// A trail also ends at this length, so that a fast flow is no brighter than a slow one.
    float reach = std::numeric_limits<float>::infinity();
  };
  static constexpr std::size_t kMostTrails = 100'000;

  /// Trails of about this length, in at most 24 segments.
  static Shape shape_for(std::size_t particles, float seconds);

  /// Keeps the trails that still fit if only the number of particles changed.
  void reshape(Shape shape);
  /// Forgets every trail.
  void clear();
  /// Ends a slot's trail, so that no line joins its old place to its new one. Slots may be cut in parallel.
  void cut(std::size_t slot);
  /// Call once at the end of each tick, and after a reset.
  void record(std::int64_t tick, std::span<const float> x, std::span<const float> y, std::span<const float> z);
  /// Adds the lines, which fade to nothing along each trail, to a layer of shape "line".
  void describe(Layer& layer, FunctionRef<Style(std::size_t slot)> style_of) const;

 private:
  struct Head {
    glm::vec3 now{0}, before{0};
    /// Points kept so far, or 0 for a trail that has been cut.
    int points = 0;
  };

  [[nodiscard]] std::size_t ring() const { return static_cast<std::size_t>(shape_.segments) + 1; }

  Shape shape_;
  std::vector<Head> heads_;
  std::vector<glm::vec3> points_;
  std::size_t newest_ = 0;
  int ticks_since_point_ = 0;
};

}  // namespace whorl
