#pragma once

#include <array>
#include <optional>
#include <span>

#include "modes/smoke/params.h"
#include "shapes/standing_shapes.h"

namespace whorl::smoke {

/// All that is solid on a flat stage: the obstacles, and any body that follows a pointer.
class Bodies {
 public:
  static constexpr int kMostBodies = kMostObstacles + kMostPointers;

  /// Finds where each stands at this tick, and how fast it moves.
  void move(const Params& params, const StandingShapes& shapes, const Tick& tick, glm::vec2 stage);
  /// Each sheds vortices from its two sides in turn, at the rate that the Strouhal number gives: a Kármán street.
  void shed(const Params& params, Vortices& vortices);

  [[nodiscard]] std::span<const Body> all() const { return bodies_.items(); }
  [[nodiscard]] const std::optional<Body>& follower(int pointer) const { return followers_[pointer]; }

 private:
  Records<Body, kMostBodies> bodies_;
  Discs last_obstacles_;
  std::array<std::optional<Body>, kMostPointers> followers_;
  /// Counts vortices shed, from 0 to 2.
  std::array<float, kMostBodies> phases_{};
};

}  // namespace whorl::smoke
