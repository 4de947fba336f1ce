#pragma once

#include "live/sound_devices.h"

namespace whorl {

/// The desktop's sound, through SDL. No device is touched until it is asked for. A Context must outlive it.
class SdlSound final : public SoundDevices {
 public:
  SdlSound() = default;
  SdlSound(const SdlSound&) = delete;
  SdlSound& operator=(const SdlSound&) = delete;
  ~SdlSound() override;

  std::unique_ptr<Playing> play(const Song& song, double seconds) override;
  std::vector<std::string> inputs() override;
  std::unique_ptr<Listening> listen(const std::string& input, std::shared_ptr<Ear> ear) override;

 private:
  /// False if the system has no sound.
  bool start();

  std::optional<bool> started_;
};

/// The one input that has this name, or this in its name, in any letter case. Throws InputError.
std::string input_named(const std::string& typed, const std::vector<std::string>& inputs);

}  // namespace whorl
