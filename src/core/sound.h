#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What a simulation knows of sound. src/sound/ makes it from samples.
namespace whorl {

/// The loudness of the whole and of three bands, and then the hits of each, which jump to 1 at an onset and decay.
enum class Channel { kLevel, kBass, kMid, kHigh, kHit, kBassHit, kMidHit, kHighHit };
inline constexpr int kChannels = 8;

/// In the order of the enumerators.
const std::vector<std::string>& channel_names();
/// In any letter case. Throws InputError.
Channel read_channel(std::string_view text);

/// The channels at one tick. A take stores these bytes, so a replay needs no decoder to agree to the bit.
struct Sound {
  std::array<std::uint8_t, kChannels> bytes{};

  /// From 0 to 1.
  float operator[](Channel channel) const { return static_cast<float>(bytes[static_cast<int>(channel)]) / 255; }
  /// For a channel of hits: one begins in this tick.
  [[nodiscard]] bool strikes(Channel channel) const { return bytes[static_cast<int>(channel)] == 255; }
  friend bool operator==(const Sound&, const Sound&) = default;
};

/// The sound as the modes answer it. Every strength is 0 in silence, and already scaled by `amount`.
struct Groove {
  /// WCAG 2.3.1 allows three large flashes a second.
  static constexpr std::int32_t kTicksBetweenBeats = 21;

  /// Call once a tick.
  void hear(const Sound& sound);

  /// Whether a beat begins in this tick: a hit that is worth a large event.
  [[nodiscard]] bool beats_now() const { return since_beat == 0; }
  /// The last beat's strength, which falls to 0 over this many ticks.
  [[nodiscard]] float kick(std::int32_t ticks) const;

  /// The parameter sound.amount.
  float amount = 1;

  float level = 0, bass = 0, mid = 0, high = 0;
  /// The level over the last few seconds.
  float presence = 0;
  /// Of the last beat: its strength, about 1; whether it was in the bass; and its number, for random choices.
  float beat = 0;
  bool low = false;
  std::uint32_t beats = 0;
  std::int32_t since_beat = kLongAgo;
  /// The strength of a hit in the highs, in the tick in which it begins.
  float cymbal = 0;

 private:
  static constexpr std::int32_t kLongAgo = 600;
};

}  // namespace whorl
