#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec3.hpp>

#include "core/params.h"
#include "noise/octaves.h"

namespace whorl {

/// Where one octave stands in time: `blend` of the way from one random lattice to the next.
struct NoiseMoment {
  std::uint32_t earlier = 0, later = 1;
  float blend = 0;
  friend bool operator==(const NoiseMoment&, const NoiseMoment&) = default;
};

/// The time of a noise, as a whole cell plus a fraction, so that it is as fine after a month as in the first minute.
/// It is summed tick by tick, so that changing `evolve` makes no jump.
class NoiseClock {
 public:
  /// If `loop_ticks` is not 0, the noise is exactly the same again after that many ticks.
  explicit NoiseClock(std::int64_t loop_ticks = 0) : loop_ticks_(loop_ticks) {}

  /// `evolve` is in cells a second. `ticks` may be negative, to start a warm-up before tick 0.
  void advance(float evolve, std::int64_t ticks = 1);

  /// Finer octaves change faster, and no two are in step. Only a loop needs `evolve`.
  [[nodiscard]] NoiseMoment moment(int octave, float evolve) const;

 private:
  std::int64_t loop_ticks_;
  std::int64_t tick_in_loop_ = 0;
  std::int64_t cell_ = 0;
  double fraction_ = 0;
};

struct NoiseParams {
  NoiseType type = NoiseType::kValue;
  /// Cells of the coarsest octave in one NoiseDomain::length.
  float frequency = 3;
  int octaves = 4;
  float lacunarity = 2;
  float persistence = 0.5f;
  bool turbulence = false;
  /// Cells of time a second. Pass it to NoiseClock::advance every tick.
  float evolve = 0.1f;

  /// Its gradient jumps along some lines.
  [[nodiscard]] bool creased() const { return turbulence || type == NoiseType::kVoronoi; }
};

/// Adds noise.type, .frequency, .octaves, .lacunarity, .persistence, .turbulence and .evolve.
void declare_noise(ParamTable& table, NoiseParams& params);

/// The length that flat modes count noise cells in: the height of the usual stage.
inline constexpr float kStageNoiseLength = 720;

struct NoiseDomain {
  /// Of space, 1 to 3. Every noise also changes with time.
  int dimensions = 2;
  /// In the points' own units.
  float length = 1;
  /// If not zero, the noise repeats after this distance along each axis. Each octave is stretched a little to fit.
  glm::vec3 tile{0};
};

/// A fractal noise at one moment. It is cheap to build and allocates nothing, so build it anew every tick. Different
/// seeds give independent noises. Every type has a mean of about 0, and stays mostly within ±1.
class Noise {
 public:
  /// Zero everywhere.
  Noise() = default;
  Noise(const NoiseParams& params, const NoiseDomain& domain, std::uint32_t seed, const NoiseClock& clock);

  /// The value and the exact gradient, per unit of the points, at any finite points. It runs on the caller's thread,
  /// and reads and writes padded(count) floats of each array.
  void sample(const ConstVectors& points, std::size_t count, const NoiseSamples& samples) const;

  struct Sample {
    float value = 0;
    glm::vec3 gradient{0};
  };
  /// The same for one point. It costs as much as a batch of sixteen.
  [[nodiscard]] Sample at(glm::vec3 point) const;

  /// The root mean square, over all space, of the value and of the gradient's length. Neither changes with time.
  [[nodiscard]] float rms_value() const { return rms_value_; }
  [[nodiscard]] float rms_slope() const { return rms_slope_; }
  /// The size of the finest octave's cells.
  [[nodiscard]] float finest_cell() const { return finest_cell_; }

 private:
  Octaves octaves_;
  float rms_value_ = 0, rms_slope_ = 0, finest_cell_ = 1;
};

}  // namespace whorl
