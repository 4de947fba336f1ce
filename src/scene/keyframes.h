#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/params.h"
#include "core/sound.h"

namespace whorl {

enum class Ease { kSmooth, kLinear, kStep };
/// In the order of the enumerators.
const std::vector<std::string>& ease_names();
/// In any letter case. Throws InputError, which calls it `key`.
Ease read_ease(std::string_view key, std::string_view text);

inline constexpr std::size_t kMostKeyframes = 10'000;
inline constexpr double kLatestKeyframe = 86'400;

struct Keyframe {
  double seconds = 0;
  Value value;
  friend bool operator==(const Keyframe&, const Keyframe&) = default;
};

/// The keyframes of one parameter. Before the first and after the last, the value holds.
///
/// One that follows a channel has two, at 0 and at 1, and the channel's value takes the place of the time.
struct Animation {
  std::string key;
  /// At least one, in rising order of time.
  std::vector<Keyframe> keyframes;
  Ease ease = Ease::kSmooth;
  std::optional<Channel> follows;

  static Animation following(std::string key, Channel channel, Value low, Value high) {
    return {std::move(key), {{0, std::move(low)}, {1, std::move(high)}}, Ease::kLinear, channel};
  }

  /// The time of its last keyframe, or 0 if it follows a channel.
  [[nodiscard]] double last_seconds() const { return follows ? 0 : keyframes.back().seconds; }

  /// The same bits on every system. The animation must have been checked against this row.
  [[nodiscard]] Value at(double seconds, const Param::Info& row, const Sound& sound = {}) const;
  /// Adds a keyframe, or replaces the one at that time.
  void put(Keyframe keyframe);
  friend bool operator==(const Animation&, const Animation&) = default;
};

/// Nothing if the parameter can have keyframes, and otherwise the reason.
std::optional<std::string> why_not_animated(const Param::Info& row);

/// With its key and its values in their own spelling, and in order of time. Throws InputError.
Animation checked(const Animation& animation, const ParamTable& params);

/// Gives each animated parameter its value for this time. True if any has changed.
bool animate(const std::vector<Animation>& animations, double seconds, ParamTable& params, const Sound& sound = {});

/// Null if that parameter has no keyframes, and follows no channel.
const Animation* animation_of(const std::vector<Animation>& animations, std::string_view key);

}  // namespace whorl
