#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <span>

#include "core/vectors.h"
#include "shapes/shape.h"

// Points with inertia: puffs, the centres of vortices, or probes of the flow. Velocities are in stage units a tick and
// spins in radians a tick.
namespace whorl::smoke {

/// A run of them, as kernels see it. They read and write padded(count) floats of each array.
struct MoverBlock {
  Vectors position, velocity;
  float* spin = nullptr;
  std::size_t count = 0;
  bool is_3d = false;
};

/// Room on the stack for one batch, at rest.
struct MoverBatch {
  Batch position{}, velocity{};
  Scalars spin{};

  MoverBlock block(std::size_t count, bool is_3d) { return {position, velocity, spin.data(), count, is_3d}; }
};

class Movers {
 public:
  /// Keeps the points that remain.
  void resize(std::size_t count) {
    count_ = count;
    position_.resize(count);
    velocity_.resize(count);
    spin_.resize(padded(count));
  }
  [[nodiscard]] std::size_t size() const { return count_; }

  /// `begin` is a multiple of kMaxLanes.
  MoverBlock block(std::size_t begin, std::size_t end, bool is_3d) {
    return {position_.from(begin), velocity_.from(begin), spin_.data() + begin, end - begin, is_3d};
  }

  [[nodiscard]] glm::vec3 position(std::size_t i) const { return position_.get(i); }
  [[nodiscard]] glm::vec3 velocity(std::size_t i) const { return velocity_.get(i); }
  [[nodiscard]] float spin(std::size_t i) const { return spin_[i]; }

  void place(std::size_t i, glm::vec3 position, glm::vec3 velocity, float spin = 0) {
    position_.set(i, position);
    velocity_.set(i, velocity);
    spin_[i] = spin;
  }

 private:
  std::size_t count_ = 0;
  VectorColumns position_, velocity_;
  Column<float> spin_;
};

/// A disc that may move, or a shape that stands. Bodies are on flat stages only.
struct Body {
  glm::vec3 centre{0}, velocity{0};
  float radius = 1;
  /// If this has a figure, it is the body's outline.
  Shape outline;

  [[nodiscard]] Shape shape(float margin = 0) const {
    return outline.figure ? outline : Shape{centre, radius + margin};
  }
};

/// A push away from a point, which is strongest at about 0.6 of its radius.
struct Shock {
  glm::vec3 centre{0};
  float radius = 1;
  /// At its strongest, in units a tick squared.
  float push = 0;
};

/// What Movers move through, at one tick.
struct Air {
  /// The share of its speed through the air that a mover keeps.
  float damping = 1;
  glm::vec3 wind{0};
  /// In units a tick squared, toward +y.
  float gravity = 0;
  std::span<const Body> bodies;
  std::span<const Shock> shocks;
  /// The y of the ground.
  std::optional<float> floor;
};

/// Damps each velocity toward the wind, which parts around the bodies, and adds gravity and the shocks.
void blow(const Air& air, const MoverBlock& movers);

/// Adds each velocity to its position, and then puts back whatever has come within `margin` of a body or the floor.
/// `bounce` is the share of its speed toward that surface with which it leaves.
void travel(const Air& air, float margin, float bounce, const MoverBlock& movers);

}  // namespace whorl::smoke
