#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sound/ear.h"
#include "sound/song.h"

namespace whorl {

/// The host's loudspeakers and microphones. Any function here may throw std::runtime_error, with words for the user.
class SoundDevices {
 public:
  /// A song sounds for as long as this lives.
  class Playing {
   public:
    virtual ~Playing() = default;
    /// Call once a frame. It returns the time in the song that is being heard, or nothing while the song is starting.
    virtual std::optional<double> advance() = 0;
  };

  /// A device feeds an Ear for as long as this lives.
  class Listening {
   public:
    virtual ~Listening() = default;
    /// Call once a frame. It throws once the device has gone.
    virtual void advance() = 0;
  };

  virtual ~SoundDevices() = default;

  virtual std::unique_ptr<Playing> play(const Song& song, double seconds) = 0;
  /// The names of what can be listened to.
  virtual std::vector<std::string> inputs() = 0;
  /// An empty name is the usual microphone.
  virtual std::unique_ptr<Listening> listen(const std::string& input, std::shared_ptr<Ear> ear) = 0;
};

}  // namespace whorl
