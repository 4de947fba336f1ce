#include "sound/analyser.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <unsupported/Eigen/FFT>
#include <utility>

#include "core/units.h"

namespace whorl {
namespace {

/// The window rises slowly and falls fast. So it is long enough to tell bass notes apart, and yet hears a hit at once.
constexpr double kRiseSeconds = 0.033, kFallSeconds = 0.009;

/// In hertz: where the bass, the middle and the highs begin, and where the highs end.
constexpr std::array<double, 4> kBandEdges{30, 180, 3500, 16'000};

/// Amplitudes. Below the first there is only silence. A sound that never stops is taken for hiss up to the second.
constexpr float kSilence = 0.0002f, kLoudestHiss = 0.005f;
/// For the whole and each band: the least amplitude that reads as 1, by itself and as a share of the whole's.
constexpr std::array kLeastReference{0.006f, 0.004f, 0.004f, 0.001f}, kLeastShare{0.0f, 0.2f, 0.15f, 0.04f};
/// In decibels. The bass has few parts, so its flux is noisier.
constexpr std::array kLeastFlux{0.0f, 4.2f, 2.2f, 1.5f};

constexpr int kHopsBetweenOnsets = 8;
/// The share that is left of a level after a hop, and of a hit after a tick.
constexpr float kLevelKept = 0.92f, kHitKept = 0.87f;

std::uint8_t rounded_to_byte(float share) { return static_cast<std::uint8_t>(std::lround(255 * share)); }

}  // namespace

struct Analyser::Transform : Eigen::FFT<float> {
  Transform() { SetFlag(HalfSpectrum); }
};

Analyser::Analyser(int rate) : rate_(rate), transform_(std::make_unique<Transform>()) {
  const auto rise = static_cast<int>(kRiseSeconds * rate), fall = static_cast<int>(kFallSeconds * rate);
  for (int i = 0; i < rise + fall; ++i) {
    const double turn = i < rise ? (i + 0.5) / rise : 1 + (i - rise + 0.5) / fall;
    window_.push_back(static_cast<float>(0.5 - 0.5 * std::cos(kPi * turn)));
  }
  recent_.resize(window_.size());
  frame_.resize(std::bit_ceil(window_.size()));
  spectrum_.resize(frame_.size() / 2 + 1);

  // By Parseval's theorem, the powers of the bins then add up to the mean square of the samples.
  const double squares = std::inner_product(window_.begin(), window_.end(), window_.begin(), 0.0);
  for (float& weight : window_)
    weight /= static_cast<float>(std::sqrt(squares * static_cast<double>(spectrum_.size())));

  const auto bin_at = [&](double hertz) {
    const auto bin = static_cast<std::size_t>(std::lround(hertz * static_cast<double>(frame_.size()) / rate));
    return std::clamp<std::size_t>(bin, 1, spectrum_.size());
  };
  edges_ = {bin_at(kBandEdges[0])};
  for (std::size_t band = 1; band < bands_.size(); ++band) {
    bands_[band].first_part = edges_.size() - 1;
    for (const std::size_t end = bin_at(kBandEdges[band]); edges_.back() < end;) {
      const std::size_t next = edges_.back() + std::max<std::size_t>(edges_.back() / 4, 2);
      edges_.push_back(next + 1 < end ? next : end);
    }
    bands_[band].end_part = bands_[0].end_part = edges_.size() - 1;
  }
  powers_.fill(std::vector<float>(edges_.size() - 1));
}

Analyser::~Analyser() = default;

void Analyser::Range::add(float amplitude, std::int64_t hop) {
  constexpr int kHopsInSlot = kHopsPerSecond / 2, kHopsToFillWindow = 6;
  const std::size_t slot = static_cast<std::size_t>(hop / kHopsInSlot) % most.size();
  const bool fresh = hop % kHopsInSlot == 0;
  most[slot] = fresh ? amplitude : std::max(most[slot], amplitude);
  if (hop >= kHopsToFillWindow) least[slot] = fresh ? amplitude : std::min(least[slot], amplitude);
}

void Analyser::take_spectrum() {
  const auto oldest = static_cast<std::size_t>(samples_) % recent_.size(), wrapped = recent_.size() - oldest;
  for (std::size_t i = 0; i < window_.size(); ++i)
    frame_[i] = window_[i] * recent_[i < wrapped ? oldest + i : i - wrapped];
  transform_->fwd(spectrum_.data(), frame_.data(), std::ssize(frame_));
  std::rotate(powers_.begin(), powers_.end() - 1, powers_.end());
  for (std::size_t part = 0; part < powers_[0].size(); ++part) {
    float power = 0;
    for (std::size_t bin = edges_[part]; bin < edges_[part + 1]; ++bin) power += std::norm(spectrum_[bin]);
    powers_[0][part] = power;
  }
}

// level = (a − floor) / (reference − floor), for the amplitude a. It rises at once, and falls over a tenth of a second.
float Analyser::follow_level(Band& band, float least_reference) {
  const std::span parts = std::span(powers_[0]).subspan(band.first_part, band.end_part - band.first_part);
  const float amplitude = std::sqrt(std::accumulate(parts.begin(), parts.end(), 0.0f));
  band.range.add(amplitude, hops_);
  // Hiss swings more in a band that has few bins.
  const float swing = 1.4f + 12 / static_cast<float>(edges_[band.end_part] - edges_[band.first_part] + 1);
  const float least = std::ranges::min(band.range.least);
  band.floor = std::clamp(swing * std::min(least, amplitude), kSilence, kLoudestHiss);
  band.reference =
      std::max({std::ranges::max(band.range.most), 0.97f * band.reference, least_reference, 2 * band.floor});
  const float loudness = std::max(amplitude - band.floor, 0.0f) / (band.reference - band.floor);
  band.level = std::max(loudness, band.level < 1e-3f ? 0 : band.level * kLevelKept);
  return loudness;
}

// Spectral flux (Dixon, Onset Detection Revisited, 2006), with the maximum over earlier frames that keeps a wavering
// tone from counting (after Böck and Widmer 2013):
//   flux = mean over parts of max(0, 10 log₁₀((P + ε) / (P′ + ε)))
// P is a part's power, and P′ its most from two to six hops ago. ε leaves out parts that are too faint to matter. An
// onset is flux above a threshold that follows its mean, in a band that is loud enough.
bool Analyser::finds_onset(Band& band, float least_flux, float loudness) {
  const auto parts = static_cast<float>(std::max<std::size_t>(band.end_part - band.first_part, 1));
  const float faint = 0.01f * band.reference * band.reference / parts;
  float flux = 0;
  for (std::size_t part = band.first_part; part < band.end_part; ++part) {
    float before = 0;
    for (const std::vector<float>& earlier : std::span(powers_).subspan(2)) before = std::max(before, earlier[part]);
    flux += std::max(10 * std::log10((powers_[0][part] + faint) / (before + faint)), 0.0f) / parts;
  }
  const float threshold = least_flux + 2 * band.mean_flux;
  band.mean_flux += (std::min(flux, threshold) - band.mean_flux) * (2.0f / kHopsPerSecond);
  return flux > threshold && loudness > 0.08f;
}

void Analyser::hear(std::span<const float> samples, FunctionRef<void()> after_hop) {
  // A microphone's steady offset would pass for bass.
  const float drift = 60 / static_cast<float>(rate_);
  for (const float sample : samples) {
    offset_ += samples_ == 0 ? sample : (sample - offset_) * drift + 1e-20f;
    recent_[static_cast<std::size_t>(samples_++) % recent_.size()] =
        std::abs(sample - offset_) < 1e-9f ? 0 : sample - offset_;
    if (samples_ * kHopsPerSecond < (hops_ + 1) * rate_) continue;

    take_spectrum();
    const auto strike = [](Band& band, bool onset) {
      band.hops_since_onset = std::min(band.hops_since_onset + 1, kHopsPerSecond);
      if (!onset || band.hops_since_onset < kHopsBetweenOnsets) return false;
      band.hops_since_onset = 0;
      return band.struck = true;
    };
    follow_level(bands_[0], kLeastReference[0]);
    bool any_onset = false;
    for (std::size_t i = 1; i < bands_.size(); ++i) {
      const float loudness =
          follow_level(bands_[i], std::max(kLeastReference[i], kLeastShare[i] * bands_[0].reference));
      any_onset = strike(bands_[i], finds_onset(bands_[i], kLeastFlux[i], loudness)) || any_onset;
    }
    strike(bands_[0], any_onset);
    ++hops_;
    after_hop();
  }
}

Sound Analyser::levels() const {
  Sound sound;
  for (std::size_t i = 0; i < bands_.size(); ++i) sound.bytes[i] = rounded_to_byte(bands_[i].level);
  return sound;
}

Sound Analyser::next_tick() {
  Sound sound = levels();
  for (std::size_t i = 0; i < bands_.size(); ++i) {
    Band& band = bands_[i];
    band.hit = std::exchange(band.struck, false) ? 1 : band.hit < 1e-3f ? 0 : band.hit * kHitKept;
    sound.bytes[bands_.size() + i] = rounded_to_byte(band.hit);
  }
  return sound;
}

}  // namespace whorl
