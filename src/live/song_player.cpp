#include "live/song_player.h"

#include <algorithm>
#include <cmath>

#include "core/units.h"

namespace whorl {
namespace {

/// In seconds. Within the first the scene keeps its pace. Past the others, the song goes to where the scene is.
constexpr double kInStep = 0.025, kMostAhead = 0.3, kMostBehind = 1.5;

}  // namespace

void SongPlayer::fail(const std::exception& error, Messages& messages) {
  playing_.reset();
  failed_ = true;
  messages.fail("The song cannot be played, but the scene still moves to it: " + in_plain_words(error));
}

std::optional<double> SongPlayer::heard_time(Messages& messages) {
  try {
    return playing_ ? playing_->advance() : std::nullopt;
  } catch (const std::exception& error) {
    fail(error, messages);
    return std::nullopt;
  }
}

double SongPlayer::follow(const Soundtrack& sound, std::int64_t tick, Messages& messages) {
  if (std::exchange(song_, sound.song()) != sound.song()) {
    stop();
    failed_ = false;
    times_behind_ = 0;
  }
  if (devices_ == nullptr || !song_ || song_->file.empty() || failed_ || tick >= sound.ticks()) {
    stop();
    return 1;
  }
  const double now = seconds_at(sound.song_from() + tick);
  const bool went_back = now < std::exchange(scene_time_, now) - kInStep;
  const double behind = heard_time(messages).value_or(now) - now;
  if (!went_back && behind > kMostBehind && ++times_behind_ == 2)
    messages.say(
        "This scene is too slow to keep up with the song, so the song steps back. A film of it will be in step.");
  if (playing_ && !went_back && behind > -kMostAhead && behind <= kMostBehind)
    return std::abs(behind) < kInStep ? 1 : std::clamp(1 + 4 * behind, 0.5, 2.0);
  stop();
  try {
    if (!failed_) playing_ = devices_->play(*song_, now);
  } catch (const std::exception& error) {
    fail(error, messages);
  }
  return 1;
}

}  // namespace whorl
