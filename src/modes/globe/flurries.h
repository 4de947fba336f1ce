#pragma once

#include "materials/burst.h"
#include "modes/globe/water.h"

namespace whorl::globe {

/// Powder that a shake throws up. The flakes are soon mixed evenly, and an even cloud looks the same however it moves.
/// Powder starts in a few small eddies, which wind it into ribbons for the water to carry off.
class Flurries {
 public:
  void retune(const Params& params);
  /// `shake_speed` is in radii a second.
  void step(const Water& water, float shake_speed, glm::vec3 to_eye, std::int64_t tick);

  [[nodiscard]] const Burst& grains() const { return grains_; }
  /// From 0 to 1: it rises at once with a shake, and falls for some seconds after it.
  [[nodiscard]] float agitation() const { return agitation_; }

  std::uint32_t seed = 0;

 private:
  /// The water carries it, and only the powder feels it.
  struct Eddy {
    glm::vec3 centre{0}, spin{0};
    float radius = 1;
    /// Grains start on this line from its centre, and are wound into a spiral.
    glm::vec3 spoke{0};
    int ticks_of_powder = 0;
  };

  void start_eddy(const Water& water, glm::vec3 to_eye, const Random& random);
  void shed_powder(const Water& water, const Eddy& eddy, const Random& random);
  [[nodiscard]] glm::vec3 eddy_velocity(glm::vec3 point) const;

  Burst grains_;
  std::array<Eddy, 12> eddies_;
  std::size_t next_eddy_ = 0;
  float eddies_due_ = 0;
  float agitation_ = 0;
};

}  // namespace whorl::globe
