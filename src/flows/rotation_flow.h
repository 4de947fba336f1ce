#pragma once

#include "core/units.h"
#include "flows/arrays.h"
#include "flows/flow.h"
#include "flows/stream_function.h"

namespace whorl {

/// The whole stage turning about its middle c, anticlockwise on the screen:  v = ω (y − c.y, c.x − x)
class RotationFlow final : public Flow {
 public:
  /// One turn in six seconds.
  static constexpr float kRate = kTau / 6;

  void update(const World& world, const Pushes& pushes) {
    scales_ = {.reach = world.bounds, .speed = kRate * world.bounds.size().y / 2};
    pushes_ = pushes;
  }

  void velocity(ConstVectors points, std::size_t count, Vectors velocities) const override {
    const glm::vec3 middle = (scales_.reach.min + scales_.reach.max) / 2.0f;
    rescale(-kRate * middle.y, kRate, points[1], count, velocities[0]);
    rescale(kRate * middle.x, -kRate, points[0], count, velocities[1]);
    add_pushes(points, count, 2, pushes_, 1, glm::vec3(0), {.velocity = velocities});
  }

 private:
  Pushes pushes_;
};

}  // namespace whorl
