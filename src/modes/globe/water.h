#pragma once

#include <algorithm>
#include <glm/geometric.hpp>
#include <optional>

#include "fluid/fluid.h"
#include "fluid/vortex_particles.h"
#include "modes/globe/params.h"
#include "modes/mode.h"

namespace whorl::globe {

/// How the glass moves during one tick, in radii and radians a second.
struct WallMotion {
  glm::vec3 slide{0};
  glm::vec3 spin{0};
  /// No point of the wall is faster than this, which is no more than the hand's speed.
  float speed = 0;

  /// The part of the wall's velocity that runs along it: only that can drag the water.
  [[nodiscard]] glm::vec3 along_wall(glm::vec3 point) const {
    const float across = glm::dot(point, slide) / std::max(glm::dot(point, point), 1e-6f);
    return slide - point * across + glm::cross(spin, point);
  }
};

/// Turns a drag, a beat, or else `shake.stir`, into the motion of the glass.
class Shake {
 public:
  WallMotion move(const ShakeParams& params, const Tick& tick, const Groove& groove, const Camera& camera);
  /// Where the globe is drawn. It is exactly at rest again soon after a shake.
  [[nodiscard]] Placement placement(float give) const;

 private:
  /// The drag's velocity, smoothed over time. Its cross product with the present one shows how the drag curves.
  glm::vec3 lagging_{0};
  glm::vec3 sway_{0}, sway_before_{0}, sway_velocity_{0};
};

/// The fluid in the sphere, and the vortex particles that a shake sheds into it.
class Water {
 public:
  void reset(const WaterParams& params, std::uint32_t seed);
  /// Keeps the flow.
  void retune(const WaterParams& params);
  void step(const WaterParams& params, const WallMotion& wall, std::int64_t tick);
  void measure(const WaterParams& params, Readouts& readouts, std::int64_t tick) const;

  /// Keeps only the velocities, and frees the grid and the solver, which unpack() builds again.
  void pack() { packed_ = fluid_.set_aside(); }
  void unpack();

  /// To the glass or the scenery; negative outside the water.
  [[nodiscard]] float clearance(glm::vec3 point) const;
  [[nodiscard]] const Fluid& fluid() const { return fluid_; }
  [[nodiscard]] std::span<const VortexParticle> vortices() const { return vortices_.particles(); }

 private:
  struct Layout {
    int resolution = 0;
    Scenery scenery{};
    WallKind wall{};
    friend bool operator==(const Layout&, const Layout&) = default;
  };
  /// When the water was last disturbed, which is where its decay is measured from.
  struct DecayStart {
    std::int64_t tick = 0;
    double energy = 0;
    float viscosity = 0;
  };

  void shape_fluid();
  void start_shaken(const WaterParams& params);
  void start_swirling(const WaterParams& params);
  void shed_vortices(const WaterParams& params, const WallMotion& wall, std::int64_t tick);

  std::uint32_t seed_ = 0;
  Layout layout_;
  Fluid fluid_;
  std::optional<Fluid::Moment> packed_;
  VortexParticles vortices_;
  float vortices_due_ = 0;
  std::optional<DecayStart> decay_start_;
};

}  // namespace whorl::globe
