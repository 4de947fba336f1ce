#pragma once

#include <glm/mat3x3.hpp>
#include <optional>

#include "core/camera.h"
#include "core/vectors.h"
#include "modes/mode.h"
#include "modes/surface/params.h"

namespace whorl::surface {

/// The displaced plane or sphere at one moment. The mesh and the particles both ask this for their heights.
///
/// A place on it is a "foot": a point (x, 0, z) of the plane, or a point of the unit sphere.
struct Terrain final : Ground {
  Terrain() = default;
  Terrain(const Params& params, std::uint32_t seed, const NoiseClock& clock);

  enum class Wanted {
    /// The height's gradient along the surface. On the sphere it is divided by the radius, which has no lift in it.
    kSlope,
    kVelocity,
    /// How fast a particle's foot moves: on the sphere, its velocity over its distance from the centre.
    kFootVelocity,
  };
  /// For at most kBatch points anywhere, each taken to the foot under it.
  void sample(ConstVectors points, std::size_t count, float* heights, Wanted wanted, Vectors out) const;

  [[nodiscard]] bool round() const { return shape == Landform::kSphere; }
  [[nodiscard]] glm::vec3 foot_under(glm::vec3 point) const;
  /// The point that is `above` over land of this height.
  [[nodiscard]] glm::vec3 raised(glm::vec3 foot, float height, float above = 0) const;
  [[nodiscard]] bool holds(glm::vec3 foot) const {
    return round() || (std::abs(foot.x) <= 0.5f && std::abs(foot.z) <= 0.5f);
  }
  /// A height that all but the rarest peaks and pits stay within.
  [[nodiscard]] float height_range() const {
    return std::max(2.4f * std::abs(displacement) * noise.rms_value(), 1e-6f);
  }
  /// The foot of the first land that a line of sight meets.
  [[nodiscard]] std::optional<glm::vec3> pick(const Ray& ray) const;
  /// The same for many lines at once: far cheaper, but it ignores hills that hide others.
  void meet(std::span<const Ray> rays, std::span<Spot> spots) const override;

  /// The deepest pit stops short of the sphere's centre.
  static constexpr float kLeastRadius = 0.05f;

  Landform shape = Landform::kPlane;
  Noise noise;
  /// The noise is sampled at `domain * foot + shift`. Rows that it has no dimension for are zero.
  glm::mat3 domain{1};
  glm::vec3 shift{0};
  float displacement = 0;
  FlowRule flow = FlowRule::kOff;
  float speed = 0;
  float lift = 0;
};

}  // namespace whorl::surface
