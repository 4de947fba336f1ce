#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/function_ref.h"
#include "core/sound.h"

namespace whorl {

inline constexpr int kLowestSampleRate = 1000, kHighestSampleRate = 768'000;

/// Turns samples into channels as they come, and never looks ahead. A song and a microphone both go through it.
class Analyser {
 public:
  /// The spectrum is taken this many times a second.
  static constexpr int kHopsPerSecond = 120;

  /// In samples a second.
  explicit Analyser(int rate);
  ~Analyser();

  /// Takes mono samples of ±1, and calls `after_hop` each time that it has taken the spectrum.
  void hear(std::span<const float> samples, FunctionRef<void()> after_hop);

  /// The channels as they now stand. Call it once a tick: each onset is given once, and hits decay from call to call.
  Sound next_tick();
  /// The same with no hit, for a meter that shows while no tick is played.
  [[nodiscard]] Sound levels() const;

  [[nodiscard]] int rate() const { return rate_; }

 private:
  /// The largest and the smallest amplitude of the last four seconds, kept for each half second.
  struct Range {
    void add(float amplitude, std::int64_t hop);

    std::array<float, 8> most{}, least{1, 1, 1, 1, 1, 1, 1, 1};
  };

  /// The whole sound, or the bass, the middle or the highs of it. Amplitudes are RMS.
  struct Band {
    /// Its parts, which are about a third of an octave each.
    std::size_t first_part = 0, end_part = 0;
    Range range;
    /// The amplitudes that read as 0 and as 1.
    float floor = 0, reference = 0;
    float level = 0, hit = 0, mean_flux = 0;
    int hops_since_onset = kHopsPerSecond;
    bool struck = false;
  };

  void take_spectrum();
  /// Returns where the band's present amplitude stands between its floor and its reference.
  float follow_level(Band& band, float least_reference);
  bool finds_onset(Band& band, float least_flux, float loudness);

  struct Transform;
  int rate_;
  std::unique_ptr<Transform> transform_;
  std::vector<float> window_, recent_, frame_;
  std::vector<std::complex<float>> spectrum_;
  /// The first bin of each part, and the end of the last.
  std::vector<std::size_t> edges_;
  /// The power of each part in the last few hops, newest first.
  std::array<std::vector<float>, 7> powers_;
  std::array<Band, 4> bands_;
  std::int64_t samples_ = 0, hops_ = 0;
  float offset_ = 0;
};

}  // namespace whorl
