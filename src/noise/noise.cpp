#include "noise/noise.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/column.h"
#include "core/portable_math.h"
#include "core/random.h"
#include "core/units.h"

namespace whorl {
namespace {

NoiseMoment moment_at(std::int64_t cell, double rest) {
  const double whole = std::floor(rest);
  const auto earlier = static_cast<std::uint32_t>(cell + static_cast<std::int64_t>(whole));
  return {earlier, earlier + 1, static_cast<float>(rest - whole)};
}

/// `phase` is the share of the loop that has passed, and `cells` how far the octave would go in a whole one.
NoiseMoment moment_in_loop(double phase, double cells, double stagger) {
  // A loop cycles through at least two lattices. A slower octave swings back and forth at about its usual speed.
  if (cells < 1.5) return moment_at(0, 0.5 + cells / 5 * portable::sin(2 * std::numbers::pi * (phase + stagger)));
  const auto ring = static_cast<std::uint32_t>(std::round(cells));
  const NoiseMoment moment = moment_at(0, phase * ring + stagger);
  return {moment.earlier % ring, moment.later % ring, moment.blend};
}

/// The root mean squares of one raw octave's value and gradient, by type and dimensions. A test samples them again.
struct Spread {
  float value, slope;
};
constexpr Spread kSpreads[4][3] = {
    {{0.512f, 0.976f}, {0.453f, 1.221f}, {0.400f, 1.325f}},
    {{0.141f, 0.510f}, {0.176f, 0.721f}, {0.191f, 0.863f}},
    {{0.123f, 0.453f}, {0.0561f, 0.274f}, {0.00964f, 0.0688f}},
    {{0.187f, 1}, {0.179f, 1}, {0.165f, 1}},
};

/// Every type is scaled to this root mean square, for a single octave.
constexpr float kOctaveRms = 0.4f;

/// The mean of |x| over its root mean square is √(2/π) for a bell curve and √3/2 for an even spread. Noise is between.
constexpr float kFoldedMean = 0.81f;

/// The nearest number of cells that the lattice can repeat after. Rows of triangles repeat in pairs.
float whole_cells(float cells, NoiseType type, int dimensions, int axis) {
  const float group = type == NoiseType::kSimplex && dimensions == 2 && axis == 1 ? 2 : 1;
  return std::max(2.0f, std::round(cells / group) * group);
}

void place_in_time(Octave& octave, std::uint32_t seed, int index, NoiseMoment moment) {
  octave.keys = {Random(seed, index, moment.earlier).bits(3) | 1, Random(seed, index, moment.later).bits(3) | 1};
  // A plain cross-fade of two random lattices is weakest half way, and the flow would pulse. The squares of these
  // weights add up to 1.
  const float angle = moment.blend * moment.blend * (3 - 2 * moment.blend) * (kPi / 2);
  octave.weights = {portable::cos(angle) * 0x1p-31f, portable::sin(angle) * 0x1p-31f};
}

}  // namespace

void NoiseClock::advance(float evolve, std::int64_t ticks) {
  if (loop_ticks_ > 0) tick_in_loop_ = ((tick_in_loop_ + ticks) % loop_ticks_ + loop_ticks_) % loop_ticks_;
  fraction_ += evolve * seconds_at(ticks);
  const double whole = std::floor(fraction_);
  cell_ += static_cast<std::int64_t>(whole);
  fraction_ -= whole;
}

NoiseMoment NoiseClock::moment(int octave, float evolve) const {
  const int halves = 2 + octave;  // Of a cell, for each cell of the first octave.
  const double stagger = 0.3 + 0.382 * octave;
  if (loop_ticks_ > 0) {
    const double phase = static_cast<double>(tick_in_loop_) / static_cast<double>(loop_ticks_);
    return moment_in_loop(phase, evolve * seconds_at(loop_ticks_) * halves / 2, stagger);
  }
  const std::int64_t half_cells = cell_ * halves;
  return moment_at(half_cells >> 1, (static_cast<double>(half_cells & 1) + fraction_ * halves) / 2 + stagger);
}

void declare_noise(ParamTable& table, NoiseParams& params) {
  table.add("noise.type", params.type, {"value", "perlin", "simplex", "voronoi"})
      .label("Noise")
      .help("Value noise is boxy, Perlin rounder, simplex has no grain, and Voronoi makes creased cells.");
  table.add("noise.frequency", params.frequency)
      .range(0.1, 64)
      .slider(0.3, 16)
      .logarithmic()
      .unit("cells")
      .help("How many of the coarsest cells fit across. More gives smaller features.");
  table.add("noise.octaves", params.octaves).range(1, kMostOctaves).help("Layers of noise, each finer than the last.");
  table.shown_if([&params] { return params.octaves > 1; },
                 [&] {
                   table.add("noise.lacunarity", params.lacunarity)
                       .range(1, 4)
                       .help("Each octave's frequency over the last one's.");
                   table.add("noise.persistence", params.persistence)
                       .range(0, 1)
                       .help("Each octave's height over the last one's.");
                 });
  table.add("noise.turbulence", params.turbulence)
      .label("Creases")
      .help("Folds each octave at zero, which leaves sharp creases.");
  table.add("noise.evolve", params.evolve)
      .label("Rate of change")
      .range(0, 10)
      .slider(0, 1)
      .unit("cells/s")
      .help("How fast the field changes; 0 freezes it.");
}

Noise::Noise(const NoiseParams& params, const NoiseDomain& domain, std::uint32_t seed, const NoiseClock& clock)
    : octaves_{.type = params.type,
               .dimensions = domain.dimensions,
               .tiles = domain.tile.x > 0,
               .turbulence = params.turbulence,
               .count = params.octaves} {
  float heights = 0;
  for (int index = 0; index < params.octaves; ++index) heights = 1 + heights * params.persistence;

  const Spread spread = kSpreads[static_cast<int>(params.type)][domain.dimensions - 1];
  float amplitude = kOctaveRms / spread.value / heights;
  float frequency = params.frequency / domain.length;
  double value_squares = 0, slope_squares = 0;
  for (int index = 0; index < params.octaves; ++index) {
    Octave& octave = octaves_.layers[index];
    place_in_time(octave, seed, index, clock.moment(index, params.evolve));
    octave.amplitude = amplitude;
    for (int axis = 0; axis < domain.dimensions; ++axis) {
      octave.scale[axis] = frequency;
      if (octaves_.tiles) {
        const float cells = whole_cells(frequency * domain.tile[axis], params.type, domain.dimensions, axis);
        octave.scale[axis] = cells / domain.tile[axis];
        octave.period[axis] = params.type == NoiseType::kSimplex ? 2 * cells : cells;
      }
      // Octaves whose cells lined up would all be flat along the same lines.
      octave.shift[axis] = Random(seed, index).between(axis, -2, 2);
      octave.steepness[axis] = amplitude * octave.scale[axis];
      slope_squares += double{octave.steepness[axis]} * octave.steepness[axis] / domain.dimensions;
    }
    value_squares += double{amplitude} * amplitude;
    finest_cell_ = 1 / frequency;
    amplitude = amplitude < 1e-6f ? 0 : amplitude * params.persistence;  // Never a denormal, which is slow.
    frequency *= params.lacunarity;
  }
  rms_value_ = spread.value * static_cast<float>(std::sqrt(value_squares));
  rms_slope_ = spread.slope * static_cast<float>(std::sqrt(slope_squares));
  if (params.turbulence) {
    octaves_.bias = -kFoldedMean * kOctaveRms;
    rms_value_ *= std::sqrt(1 - kFoldedMean * kFoldedMean);
  }
}

void Noise::sample(const ConstVectors& points, std::size_t count, const NoiseSamples& samples) const {
  sum_octaves(octaves_, points, count, samples);
}

Noise::Sample Noise::at(glm::vec3 point) const {
  std::array<std::array<float, kMaxLanes>, 3> in{{{point.x}, {point.y}, {point.z}}};
  std::array<std::array<float, kMaxLanes>, 4> out{};
  sample({in[0].data(), in[1].data(), in[2].data()}, 1, {out[3].data(), {out[0].data(), out[1].data(), out[2].data()}});
  return {out[3][0], {out[0][0], out[1][0], out[2][0]}};
}

}  // namespace whorl
