#include "core/sound.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "core/units.h"

namespace whorl {

const std::vector<std::string>& channel_names() {
  static const std::vector<std::string> names{"level", "bass", "mid", "high", "hit", "bass-hit", "mid-hit", "high-hit"};
  return names;
}

Channel read_channel(std::string_view text) {
  std::string name = lower_case(trimmed(text));
  std::ranges::replace(name, '_', '-');
  const auto found = std::ranges::find(channel_names(), name);
  if (found == channel_names().end())
    throw InputError("", fmt::format("the channel is {}, but must be {}", in_quotes(text), either_of(channel_names())));
  return static_cast<Channel>(found - channel_names().begin());
}

void Groove::hear(const Sound& sound) {
  using enum Channel;
  constexpr float kPresenceSeconds = 2;
  level = amount * sound[kLevel];
  bass = amount * sound[kBass];
  mid = amount * sound[kMid];
  high = amount * sound[kHigh];
  presence += (level - presence) * (kTickSeconds / kPresenceSeconds);
  if (level == 0 && presence < 1e-4f) presence = 0;
  cymbal = sound.strikes(kHighHit) ? amount * (0.4f + 0.6f * sound[kHigh]) : 0;

  // A drum or a clap is a beat. A note or a cymbal is one only if there have been no drums for a second.
  since_beat = std::min(since_beat + 1, kLongAgo);
  const bool clap = sound.strikes(kMidHit) && sound[kHighHit] > 0.8f;
  const bool alone = sound.strikes(kHit) && (since_beat >= kTicksPerSecond || (!low && sound.strikes(kMidHit)));
  if (amount > 0 && since_beat >= kTicksBetweenBeats && (sound.strikes(kBassHit) || clap || alone)) {
    since_beat = 0;
    beat = 0;
    low = false;
    ++beats;
  }
  // A drum takes a tick or two to swell.
  if (since_beat > 2) return;
  beat = std::max(beat, amount * (0.55f + 0.45f * sound[kLevel]));
  low = low || (sound[kBassHit] > 0.7f && sound[kBass] > 0.6f * sound[kMid]);
}

float Groove::kick(std::int32_t ticks) const {
  const float left = std::max(1 - static_cast<float>(since_beat) / static_cast<float>(ticks), 0.0f);
  return beat * left * left;
}

}  // namespace whorl
