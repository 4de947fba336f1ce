#pragma once

#include <cstdint>

namespace whorl {

inline constexpr int kTicksPerSecond = 60;
inline constexpr float kTickSeconds = 1.0f / kTicksPerSecond;
inline constexpr float kPi = 3.14159265358979323846f;
inline constexpr float kTau = 2 * kPi;
inline constexpr float kDegree = kPi / 180;

/// A film's readouts are measured at its first tick in each segment, and at each multiple of this.
inline constexpr std::int64_t kTicksPerReadout = 6;

inline constexpr int kMaxParticles = 20'000'000;

/// In double precision, so that it is still exact to a tick after years.
constexpr double seconds_at(std::int64_t tick) { return static_cast<double>(tick) / kTicksPerSecond; }

}  // namespace whorl
