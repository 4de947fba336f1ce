#pragma once

#include <glm/vec3.hpp>
#include <span>

#include "modes/silk/params.h"
#include "modes/silk/shaping.h"

namespace whorl::silk {

/// The pushes that a drag leaves along its path. Each is the curl of a potential, so stirring adds no divergence.
class Stirring {
 public:
  /// Lets a tick pass.
  void fade(const StirParams& params, float unit);
  /// The pointer's path over one tick, in a world where a stage unit is `unit` long.
  void drag(glm::vec3 from, glm::vec3 to, const StirParams& params, float unit);

  [[nodiscard]] std::span<const Push> pushes() const { return pushes_.items(); }

 private:
  Push& push_near(glm::vec3 point, float radius);
  void limit(float budget);

  Records<Push, 32> pushes_;
};

}  // namespace whorl::silk
