#pragma once

#include <array>
#include <cstdint>

#include <algorithm>

#include "core/sound.h"
#include "flows/flow.h"
#include "flows/stream_function.h"
#include "noise/noise.h"

namespace whorl {

enum class Derivative { kAnalytic, kDifference };

struct NoiseFlowParams {
  NoiseParams noise{
      .type = NoiseType::kSimplex, .frequency = 0.85f, .octaves = 3, .persistence = 0.18f, .evolve = 0.014f};
  float speed = 120;
  glm::vec2 wind{0};
  bool tile = false;
  Derivative derivative = Derivative::kAnalytic;
  float difference_step = 2;

  /// The bass surges the flow, and the highs bring out its fine octaves.
  [[nodiscard]] NoiseFlowParams moved_by(const Groove& groove) const {
    NoiseFlowParams moved = *this;
    moved.speed *= 1 + 1.3f * groove.bass + 1.2f * groove.kick(16);
    moved.noise.persistence = std::min(noise.persistence + 0.25f * groove.high, 1.0f);
    return moved;
  }
};

/// Adds the keys under `noise.`.
void declare_noise_flow(ParamTable& table, NoiseFlowParams& params);

/// What the two flows that are made of noise share: the noises, the wind, the stirring and the obstacles.
class NoiseFlow : public Flow {
 public:
  struct Moment {
    std::uint32_t seed = 0;
    NoiseClock clock;
    Pushes pushes;
  };

 protected:
  ~NoiseFlow() = default;
  void prepare(const NoiseFlowParams& params, const World& world, const Moment& moment);

  NoiseFlowParams params_;
  World world_;
  Pushes pushes_;
  /// One for each axis. A 2D curl needs only the first.
  std::array<Noise, 3> noises_;
  glm::vec3 wind_{0}, tile_{0};
  /// `gain_` turns the noise, or its slope, into a speed.
  float gain_ = 0, margin_ = 0;
  Records<Island, kMostObstacles> islands_;
};

/// The curl of a noise (Bridson, Hourihan and Nordenstam 2007): in 2D of one stream function, and in 3D of a vector
/// potential.
class CurlFlow final : public NoiseFlow {
 public:
  void update(const NoiseFlowParams& params, const World& world, const Moment& moment);
  void velocity(ConstVectors points, std::size_t count, Vectors velocities) const override;
  /// It leaves out the stirring and the obstacles. In 3D it is only a smooth pattern.
  void stream_function(ConstVectors points, std::size_t count, float* psi) const override;

 private:
  void slope(const Noise& noise, ConstVectors points, std::size_t count, const NoiseSamples& samples) const;
  void unobstructed_stream(ConstVectors points, std::size_t count, const Stream& stream) const;
  void add_wind_to_psi(ConstVectors points, std::size_t count, float* psi) const;
  void curl_3d(ConstVectors points, std::size_t count, Vectors velocities) const;
  void level_islands();
};

/// One noise for each component of the velocity. It has sources and sinks everywhere.
class ChannelsFlow final : public NoiseFlow {
 public:
  void update(const NoiseFlowParams& params, const World& world, const Moment& moment);
  void velocity(ConstVectors points, std::size_t count, Vectors velocities) const override;
};

}  // namespace whorl
