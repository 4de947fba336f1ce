#include "page/sound.h"

#include "platform/web.h"

namespace whorl {
namespace {

using emscripten::val;

/// An object of web/sound.ts, which is stopped with this.
class Activity {
 public:
  explicit Activity(val object) : object_(std::move(object)) {}
  Activity(const Activity&) = delete;
  Activity& operator=(const Activity&) = delete;
  ~Activity() { object_.call<void>("stop"); }

  /// It throws what has gone wrong.
  [[nodiscard]] double number(const char* name) const {
    if (const auto failure = object_["failure"].as<std::string>(); !failure.empty()) throw std::runtime_error(failure);
    return object_[name].as<double>();
  }

  /// The mono samples that have come since the last call.
  [[nodiscard]] std::vector<float> take() const {
    return emscripten::convertJSArrayToNumberVector<float>(object_.call<val>("take"));
  }

 private:
  val object_;
};

class PagePlaying final : public SoundDevices::Playing {
 public:
  PagePlaying(const Song& song, double seconds) : playing_(host().call<val>("playSong", song.file.string(), seconds)) {}

  std::optional<double> advance() override {
    const double seconds = playing_.number("seconds");
    return seconds < 0 ? std::nullopt : std::optional(seconds);
  }

 private:
  Activity playing_;
};

class PageListening final : public SoundDevices::Listening {
 public:
  PageListening(const std::string& input, std::shared_ptr<Ear> ear)
      : listening_(host().call<val>("listen", input)), ear_(std::move(ear)) {}

  void advance() override {
    if (const auto rate = static_cast<int>(listening_.number("rate")); rate > 0) ear_->hear(listening_.take(), rate);
  }

 private:
  Activity listening_;
  std::shared_ptr<Ear> ear_;
};

class SongReading final : public Job {
 public:
  SongReading(LiveRun& run, const std::string& path, std::int64_t bytes)
      : Job(run), path_(path), bytes_(bytes), reading_(host().call<val>("readSong", path)) {}

  void advance() override {
    const auto rate = static_cast<int>(reading_.number("rate"));
    if (rate == 0) return;
    if (!analysis_) analysis_.emplace(path_, bytes_, rate);
    done_ = static_cast<float>(reading_.number("done"));
    analysis_->hear(reading_.take());
    if (done_ < 1) return;
    end();
    std::vector<std::string> notes;
    const auto song = std::make_shared<const Song>(analysis_->finish(notes));
    for (const std::string& note : notes) run_.messages.fail(note);
    run_.play_song(song);
  }

  [[nodiscard]] std::optional<Progress> progress() const override {
    return Progress{"Reading " + path_.filename().string() + "…", done_};
  }

 private:
  std::filesystem::path path_;
  std::int64_t bytes_;
  Activity reading_;
  std::optional<SongAnalysis> analysis_;
  float done_ = 0;
};

}  // namespace

std::unique_ptr<SoundDevices::Playing> PageSound::play(const Song& song, double seconds) {
  return std::make_unique<PagePlaying>(song, seconds);
}

std::vector<std::string> PageSound::inputs() {
  return emscripten::vecFromJSArray<std::string>(host().call<val>("inputs"));
}

std::unique_ptr<SoundDevices::Listening> PageSound::listen(const std::string& input, std::shared_ptr<Ear> ear) {
  return std::make_unique<PageListening>(input, std::move(ear));
}

void open_page_song(LiveRun& run, const std::string& path, std::int64_t bytes) {
  if (!run.unattended()) run.jobs.add(std::make_unique<SongReading>(run, path, bytes));
}

}  // namespace whorl
