#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "modes/silk/flow.h"
#include "modes/silk/params.h"
#include "modes/silk/shaping.h"
#include "noise/noise.h"

namespace whorl::silk {

/// What the two flows that are made of noise share: the noises, the wind, the stirring and the obstacles.
class NoiseFlow : public Flow {
 public:
  struct Moment {
    std::uint32_t seed = 0;
    NoiseClock clock;
    /// Borrowed, as the world's obstacles are.
    std::span<const Push> pushes;
  };

 protected:
  void prepare(const NoiseFlowParams& params, const World& world, const Moment& moment);

  NoiseFlowParams params_;
  World world_;
  std::span<const Push> pushes_;
  /// One for each axis. A flat curl needs only the first.
  std::array<Noise, 3> noises_;
  glm::vec3 wind_{0}, tile_{0};
  float margin_ = 0;
  Records<Island, Obstacles().slots.size()> islands_;
};

/// The curl of a noise (Bridson, Hourihan and Nordenstam 2007): in 2D of one stream function, and in 3D of a vector
/// potential.
class CurlFlow : public NoiseFlow {
 public:
  void update(const NoiseFlowParams& params, const World& world, const Moment& moment);
  void velocity(const Inputs& points, std::size_t count, const Outputs& velocities) const override;

  /// The stream function of the flat flow, without its stirring and obstacles. In 3D it is only a smooth pattern.
  void dye(const Inputs& points, std::size_t count, float* dyes) const override;
  /// For 3D: nearness to the curves where two other noises are both zero, as the share of all space that is nearer.
  void seam(const Inputs& points, std::size_t count, float* seams) const;

 private:
  void slope(const Noise& noise, const Inputs& points, std::size_t count, const NoiseSamples& samples) const;
  void open_stream(const Inputs& points, std::size_t count, const Stream& stream) const;
  void add_wind_to_psi(const Inputs& points, std::size_t count, float* psi) const;
  void solid_curl(const Inputs& points, std::size_t count, const Outputs& velocities) const;
  void level_islands();

  float gain_ = 0;
  std::array<Noise, 2> seam_noises_;
};

/// One noise for each component of the velocity. It has sources and sinks everywhere.
class ChannelsFlow : public NoiseFlow {
 public:
  void update(const NoiseFlowParams& params, const World& world, const Moment& moment);
  void velocity(const Inputs& points, std::size_t count, const Outputs& velocities) const override;

 private:
  float gain_ = 0;
};

}  // namespace whorl::silk
