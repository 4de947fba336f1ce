#pragma once

#include <glm/vec3.hpp>
#include <span>

#include "core/vectors.h"
#include "flows/measures.h"
#include "shapes/obstacles.h"

namespace whorl {

/// The longest side of a 3D world, in stage units.
inline constexpr float kBoxUnits = 720;

/// In stage units a tick. A particle that a flow with gaps would move further is ended, and draws no streak.
inline constexpr float kLongestStride = 48;

/// The space that a flow fills.
struct World {
  Box bounds;
  /// The length of one stage unit.
  float unit = 1;
  Obstacles obstacles;
  /// Curl noise is walled in at the bounds themselves, not in a margin beyond them.
  bool walled = false;

  [[nodiscard]] int dimensions() const { return bounds.dimensions(); }
};

struct FlowScales {
  /// Where its particles live. It may be wider than the world's bounds.
  Box reach;
  /// About its RMS speed.
  float speed = 0;
  /// Seconds of the flow that pass in one second.
  float pace = 1;
  /// The step for finite differences: short enough for the velocity to be linear, yet far above rounding errors.
  float probe_step = 1;
  /// It may have no value in places, or one that is too large to follow: see Flow::exact_velocity.
  bool has_gaps = false;
};

/// A velocity field at one moment. Every kind is a plain value that can be copied. Its functions take at most kBatch
/// finite points, and may be called from any thread.
class Flow {
 public:
  virtual void velocity(ConstVectors points, std::size_t count, Vectors velocities) const = 0;
  /// So that a flow is a BatchField.
  void operator()(ConstVectors points, std::size_t count, Vectors velocities) const {
    velocity(points, count, velocities);
  }
  /// Differs from velocity() only for a flow with gaps. That gives 0 in a gap, and limits the speed to kLongestStride.
  /// This gives NaN in a gap, has no limit, and accepts points that are NaN.
  virtual void exact_velocity(ConstVectors points, std::size_t count, Vectors velocities) const {
    velocity(points, count, velocities);
  }
  /// In 1/s: about z in 2D, and about the vertical in 3D.
  virtual void vorticity(ConstVectors points, std::size_t count, float* vorticities) const;
  /// The stream function ψ, which is the same all along a streamline, scaled to a spread of about 1. Zero for a flow
  /// that has none.
  virtual void stream_function(ConstVectors points, std::size_t count, float* psi) const;
  /// Adds the figures that only this kind of flow has.
  virtual void measure(Readouts& /*readouts*/, int /*view*/) const {}

  /// The exact velocity at any number of points. In a gap, sample() gives 0 and sample_with_gaps() gives NaN.
  void sample(std::span<const glm::vec3> points, std::span<glm::vec3> velocities) const;
  void sample_with_gaps(std::span<const glm::vec3> points, std::span<glm::vec3> velocities) const;
  /// Over the part of a box that is clear of the obstacles. See measure_divergence.
  [[nodiscard]] Divergence divergence(const Box& box, const Obstacles& obstacles, bool creased) const;
  [[nodiscard]] bool has_value(glm::vec3 point) const;

  [[nodiscard]] const FlowScales& scales() const { return scales_; }

 protected:
  ~Flow() = default;
  FlowScales scales_;
};

/// The same evenly scattered points of a box every time.
Batch scattered_batch(const Box& box);

}  // namespace whorl
