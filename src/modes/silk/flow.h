#pragma once

#include <glm/vec3.hpp>
#include <span>

#include "modes/silk/batch.h"
#include "particles/measures.h"
#include "particles/obstacles.h"

namespace whorl::silk {

/// The longest side of a 3D world, in stage units.
inline constexpr float kBoxUnits = 720;

/// The space that all views share.
struct World {
  Box bounds;
  /// The length of one stage unit.
  float unit = 1;
  std::span<const Obstacle> obstacles;

  [[nodiscard]] int dimensions() const { return bounds.dimensions(); }
  [[nodiscard]] bool in_obstacle(glm::vec3 point, float clearance = 0) const;
  /// For 3D: 1 in the heart of the box, and 0 at its sides and corners, where strands come and go.
  [[nodiscard]] float inwardness(glm::vec3 point) const;
};

struct FlowScales {
  /// Where its particles live. It may be wider than the world's bounds.
  Box reach;
  /// About its RMS speed.
  float speed = 0;
  /// Seconds of the flow that pass in one second.
  float pace = 1;
  /// A length over which the velocity is as good as linear, yet differs by far more than its rounding.
  float probe_step = 1;
};

/// A velocity field at one moment.
class Flow {
 public:
  virtual ~Flow() = default;

  /// For at most kBatch finite points, from any thread.
  virtual void velocity(const Inputs& points, std::size_t count, const Outputs& velocities) const = 0;
  /// In 1/s: about z in 2D, and about the upright in 3D.
  virtual void vorticity(const Inputs& points, std::size_t count, float* vorticities) const;
  /// A number that is the same all along a streamline, with a spread of about 1. Zero if the flow knows of none.
  virtual void dye(const Inputs& points, std::size_t count, float* dyes) const;
  /// Adds the figures that only this kind of flow has.
  virtual void measure(Readouts& /*readouts*/, int /*view*/) const {}

  /// The velocity at any number of points.
  void sample(std::span<const glm::vec3> points, std::span<glm::vec3> velocities) const;

  [[nodiscard]] const FlowScales& scales() const { return scales_; }

 protected:
  FlowScales scales_;
};

/// The same evenly scattered points of a box every time.
Vectors scattered_batch(const Box& box);

}  // namespace whorl::silk
