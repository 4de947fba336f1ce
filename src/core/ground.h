#pragma once

#include <glm/vec3.hpp>
#include <span>

#include "core/camera.h"

namespace whorl {

/// For a mode whose flow lies on a surface, which a slice would only cut. Overlays are draped over it instead.
class Ground {
 public:
  struct Spot {
    glm::vec3 point{0};
    /// Across the flow, and of length 1. Zero where there is no ground.
    glm::vec3 up{0};
  };

  /// Roughly where each line of sight meets the ground.
  virtual void meet(std::span<const Ray> rays, std::span<Spot> spots) const = 0;

 protected:
  ~Ground() = default;
};

}  // namespace whorl
