#pragma once

#include "live/messages.h"
#include "live/sound_devices.h"
#include "sound/soundtrack.h"

namespace whorl {

/// Keeps a song and its scene in step. A song cannot change its pace, so the scene hurries or waits for it.
class SongPlayer {
 public:
  /// With no devices, nothing sounds.
  explicit SongPlayer(SoundDevices* devices) : devices_(devices) {}

  /// Call one of these in each frame. `follow` is for a scene that plays, and returns the speed that it should play at.
  double follow(const Soundtrack& sound, std::int64_t tick, Messages& messages);
  /// For a scene that is starting, and will catch up.
  void play_on(Messages& messages) { heard_time(messages); }
  void stop() { playing_.reset(); }

 private:
  std::optional<double> heard_time(Messages& messages);
  void fail(const std::exception& error, Messages& messages);

  SoundDevices* devices_;
  std::unique_ptr<SoundDevices::Playing> playing_;
  std::shared_ptr<const Song> song_;
  /// This song could not be played, and the user has been told.
  bool failed_ = false;
  /// Where in the song the scene was in the last frame.
  double scene_time_ = 0;
  int times_behind_ = 0;
};

}  // namespace whorl
