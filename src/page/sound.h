#pragma once

#include "live/live_run.h"

namespace whorl {

/// The browser's sound, through web/sound.ts.
class PageSound final : public SoundDevices {
 public:
  std::unique_ptr<Playing> play(const Song& song, double seconds) override;
  std::vector<std::string> inputs() override;
  std::unique_ptr<Listening> listen(const std::string& input, std::shared_ptr<Ear> ear) override;
};

/// Has the browser decode the song that the page holds under this path, and then plays it.
void open_page_song(LiveRun& run, const std::string& path, std::int64_t bytes);

}  // namespace whorl
