#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "core/random.h"
#include "core/units.h"
#include "sound/song.h"

// Sounds made from formulas, so that every onset is known.
namespace whorl {

enum class Drum { kKick, kSnare, kHat };

struct TestSound {
  TestSound(double seconds, int its_rate = 44'100) : rate(its_rate), samples(std::lround(seconds * its_rate)) {}

  TestSound& tone(double hertz, double amplitude) {
    for (std::size_t i = 0; i < samples.size(); ++i)
      samples[i] += static_cast<float>(amplitude * std::sin(kTau * hertz * static_cast<double>(i) / rate));
    return *this;
  }

  TestSound& hiss(double rms) {
    for (std::uint32_t i = 0; i < samples.size(); ++i)
      samples[i] += static_cast<float>(rms * std::sqrt(3)) * Random(7, i).between(0, -1, 1);
    return *this;
  }

  /// A kick is a sine that falls from 130 to 50 Hz, a snare a tone in noise, and a hat differenced noise.
  TestSound& hit(Drum drum, double at, double gain = 1) {
    const auto first = static_cast<std::uint32_t>(std::lround(at * rate));
    // The noise is as bright at any rate.
    const auto noise = [this](std::uint32_t i, std::uint32_t on) {
      return double{Random(3, static_cast<std::uint32_t>(i * 32'000.0 / rate) + on).between(0, -1, 1)};
    };
    for (std::uint32_t i = first; i < std::min<std::size_t>(first + rate * 2 / 5, samples.size()); ++i) {
      const double t = static_cast<double>(i - first) / rate;
      const double value =
          drum == Drum::kKick
              ? 0.7 * std::exp(-t / 0.07) * std::sin(kTau * (50 * t + 80 * 0.03 * (1 - std::exp(-t / 0.03))))
          : drum == Drum::kSnare
              ? std::exp(-t / 0.05) * (0.25 * std::sin(kTau * 230 * t) + 0.2 * (noise(i, 0) + noise(i, 1)))
              : 0.05 * std::exp(-t / 0.02) * (noise(i, 0) - 2 * noise(i, 1) + noise(i, 2));
      samples[i] += static_cast<float>(gain * value);
    }
    onsets[static_cast<int>(drum)].push_back(at);
    return *this;
  }

  /// A rock beat with a hat on each half, played a little unevenly.
  TestSound& drums(double beats_a_minute, double gain = 1, std::uint32_t seed = 1) {
    const double half = 30 / beats_a_minute;
    for (std::uint32_t step = 0; (step + 2) * half * rate < static_cast<double>(samples.size()); ++step) {
      const Random random(seed, step);
      const double at = (step + 1) * half + random.between(0, -0.008f, 0.008f);
      hit(Drum::kHat, at, gain * random.between(1, 0.6f, 1));
      if (step % 4 == 0 || (step % 8 == 5 && random.unit(2) < 0.5f))
        hit(Drum::kKick, at, gain * random.between(3, 0.7f, 1));
      if (step % 4 == 2) hit(Drum::kSnare, at, gain * random.between(4, 0.7f, 1));
    }
    return *this;
  }

  [[nodiscard]] std::shared_ptr<const Song> song(const std::string& name = "/test/song.wav") const {
    SongAnalysis analysis(name, std::ssize(samples), rate);
    analysis.hear(samples);
    std::vector<std::string> notes;
    return std::make_shared<const Song>(analysis.finish(notes));
  }

  /// Mono, in 16 bits.
  [[nodiscard]] std::string wav() const {
    std::string bytes;
    const auto put = [&](std::int64_t number, int count) {
      for (int i = 0; i < count; ++i) bytes += static_cast<char>(number >> 8 * i);
    };
    bytes += "RIFF";
    put(36 + 2 * std::ssize(samples), 4);
    bytes += "WAVEfmt ";
    for (const auto& [number, count] : {std::pair(16, 4), {1, 2}, {1, 2}, {rate, 4}, {2 * rate, 4}, {2, 2}, {16, 2}})
      put(number, count);
    bytes += "data";
    put(2 * std::ssize(samples), 4);
    for (const float sample : samples) put(std::lround(32767 * std::clamp(sample, -1.0f, 1.0f)), 2);
    return bytes;
  }

  int rate;
  std::vector<float> samples;
  /// In seconds, for each Drum.
  std::array<std::vector<double>, 3> onsets;
};

/// The ticks at which a channel of hits strikes.
inline std::vector<std::int64_t> strikes_of(const Song& song, Channel channel) {
  std::vector<std::int64_t> ticks;
  for (std::size_t i = 0; i < song.channels.size(); ++i) {
    if (song.channels[i].strikes(channel)) ticks.push_back(static_cast<std::int64_t>(i) + 1);
  }
  return ticks;
}

/// A strike is right if it comes within two ticks after an onset, or in the tick before.
inline double f_measure(const std::vector<std::int64_t>& strikes, const std::vector<double>& onsets) {
  const auto found = std::ranges::count_if(onsets, [&](double onset) {
    return std::ranges::any_of(strikes, [&](std::int64_t tick) {
      const double late = static_cast<double>(tick) - onset * kTicksPerSecond;
      return late >= -1 && late <= 2;
    });
  });
  return 2.0 * static_cast<double>(found) / static_cast<double>(strikes.size() + onsets.size());
}

}  // namespace whorl
