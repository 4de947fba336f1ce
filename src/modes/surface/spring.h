#pragma once

#include "materials/burst.h"
#include "modes/surface/terrain.h"

namespace whorl::surface {

/// The bright streams that well up under the pointer, and at each beat. They are extra to the land's own particles.
class Spring {
 public:
  void retune(const Params& params);
  void step(const Terrain& terrain, const Camera& camera, std::uint32_t seed, const Tick& now, const Groove& groove);
  void paint(const Terrain& terrain, float light, View& view) const;

 private:
  Burst streams_;
  Landform shape_{};
};

}  // namespace whorl::surface
