#pragma once

#include <glm/vec3.hpp>
#include <limits>

#include "core/column.h"
#include "core/draw_list.h"
#include "core/function_ref.h"
#include "core/vectors.h"

namespace whorl {

/// Trails for a camera that moves: each particle's last few places in the world, drawn as lines every frame.
class Trails3d {
 public:
  struct Style {
    float radius = 0;
    float alpha = 1;
    float hue = 0.5f;
    /// A trail also ends at this length, so that a fast flow is no brighter than a slow one.
    float reach = std::numeric_limits<float>::infinity();
    /// In the last tick.
    float alpha_change = 0, hue_change = 0;
  };
  static constexpr std::size_t kMostTrails = 100'000;

  /// Trails about `seconds` long, or none for 0, behind the first kMostTrails particles. It keeps those that are there
  /// if only the number of particles changed.
  void resize(std::size_t particles, float seconds);
  /// How often such trails keep a point.
  static int ticks_per_segment(std::size_t particles, float seconds);
  /// Forgets every trail.
  void clear();
  /// Ends a slot's trail, so that no line joins its old place to its new one. Slots may be cut in parallel.
  void cut(std::size_t slot);
  /// Call once at the end of each tick, and after a reset. The ticks of a warm-up are negative.
  void record(std::int64_t tick, const VectorColumns& places);
  /// A slot's speed a tick ago, over its speed now.
  [[nodiscard]] float former_pace(std::size_t slot) const;
  /// Adds the lines, which fade to nothing along each trail, to a layer of shape "line".
  void paint(Layer& layer, FunctionRef<Style(std::size_t slot)> style_of) const;

 private:
  struct Head {
    glm::vec3 now{0}, before{0};
    /// How far it went in the tick that ended at `before`.
    float former_move = 0;
    /// Points kept so far, or 0 for a trail that has been cut.
    int points = 0;
  };

  [[nodiscard]] std::size_t ring() const { return static_cast<std::size_t>(segments_) + 1; }

  int segments_ = 0, ticks_per_segment_ = 1;
  Column<Head> heads_;
  Column<glm::vec3> points_;
  std::size_t newest_ = 0;
  int ticks_since_point_ = 0;
};

}  // namespace whorl
