#include "window/sdl_sound.h"

#include <SDL.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "platform/desktop.h"

namespace whorl {
namespace {

constexpr const char* kLoopbackName = "What the computer plays";

/// Open for as long as it lives. SDL converts to and from what the device itself takes.
struct AudioDevice {
  AudioDevice(const std::string& name, bool records, const SDL_AudioSpec& wanted)
      : id(SDL_OpenAudioDevice(name.empty() ? nullptr : name.c_str(), records, &wanted, nullptr, 0)) {}
  AudioDevice(const AudioDevice&) = delete;
  AudioDevice& operator=(const AudioDevice&) = delete;
  ~AudioDevice() {
    if (id != 0) SDL_CloseAudioDevice(id);
  }

  [[nodiscard]] bool has_gone() const { return SDL_GetAudioDeviceStatus(id) == SDL_AUDIO_STOPPED; }

  SDL_AudioDeviceID id;
};

class QueuedSong final : public SoundDevices::Playing {
 public:
  QueuedSong(const Song& song, double seconds)
      : file_(open_song(song.file)),
        device_("", false, {.freq = file_->rate, .format = AUDIO_F32SYS, .channels = 2, .samples = kBufferFrames}),
        first_(std::llround(seconds * file_->rate)),
        queued_(first_) {
    if (device_.id == 0) throw std::runtime_error(fmt::format("no loudspeaker can be opened ({})", SDL_GetError()));
    ended_ = first_ > 0 && !file_->seek(first_);
    fill();
    SDL_PauseAudioDevice(device_.id, 0);
  }

  std::optional<double> advance() override {
    if (device_.has_gone()) throw std::runtime_error("the loudspeaker has gone");
    fill();
    // The queue goes down a buffer at a time, and the device is playing one besides.
    const std::int64_t heard = queued_ - waiting() - 3 * kBufferFrames / 2;
    return static_cast<double>(std::max(heard, first_)) / file_->rate;
  }

 private:
  static constexpr int kBufferFrames = 512;

  [[nodiscard]] std::int64_t waiting() const { return SDL_GetQueuedAudioSize(device_.id) / kBytesInFrame; }

  /// A second ahead, which outlasts any slow frame. After the song comes silence, so that the clock runs on.
  void fill() {
    std::array<float, 4096> samples{};
    while (waiting() < file_->rate) {
      std::size_t frames = ended_ ? 0 : file_->read(samples);
      if (frames == 0) {
        ended_ = true;
        samples = {};
        frames = samples.size() / 2;
      }
      if (SDL_QueueAudio(device_.id, samples.data(), static_cast<Uint32>(frames) * kBytesInFrame) != 0)
        throw std::runtime_error(SDL_GetError());
      queued_ += static_cast<std::int64_t>(frames);
    }
  }

  static constexpr Uint32 kBytesInFrame = 2 * sizeof(float);
  std::unique_ptr<SoundFile> file_;
  AudioDevice device_;
  /// In frames of the song.
  std::int64_t first_, queued_;
  bool ended_ = false;
};

class Microphone final : public SoundDevices::Listening {
 public:
  Microphone(const std::string& name, std::shared_ptr<Ear> ear)
      : name_(name.empty() ? "the microphone" : in_quotes(name)),
        ear_(std::move(ear)),
        device_(name, true,
                {.freq = kRate,
                 .format = AUDIO_F32SYS,
                 .channels = 1,
                 .samples = kBufferFrames,
                 .callback = hear,
                 .userdata = ear_.get()}) {
    if (device_.id == 0) throw std::runtime_error(fmt::format("Whorl cannot listen to {}: {}", name_, SDL_GetError()));
    SDL_PauseAudioDevice(device_.id, 0);
  }

  void advance() override {
    if (device_.has_gone())
      throw std::runtime_error(fmt::format("Whorl has stopped listening, since {} has gone.", name_));
  }

 private:
  /// A buffer is 5.3 ms.
  static constexpr int kRate = 48'000, kBufferFrames = 256;

  // NOLINTNEXTLINE(readability-non-const-parameter): SDL has one type of callback for both ways.
  static void hear(void* ear, Uint8* bytes, int count) {
    static_cast<Ear*>(ear)->hear(
        {reinterpret_cast<const float*>(bytes), static_cast<std::size_t>(count) / sizeof(float)}, kRate);
  }

  std::string name_;
  std::shared_ptr<Ear> ear_;
  AudioDevice device_;
};

class LoopbackListening final : public SoundDevices::Listening {
 public:
  explicit LoopbackListening(std::shared_ptr<Ear> ear) : ear_(std::move(ear)) {}

  void advance() override {
    if (!read_([this](std::span<const float> mono, int rate) { ear_->hear(mono, rate); }))
      throw std::runtime_error("Whorl has stopped listening, since the loudspeaker has gone.");
  }

 private:
  std::shared_ptr<Ear> ear_;
  ReadLoopback read_ = open_loopback();
};

}  // namespace

SdlSound::~SdlSound() {
  if (started_ == true) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

bool SdlSound::start() {
  SDL_SetHint(SDL_HINT_AUDIO_INCLUDE_MONITORS, "1");
  SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, "Whorl");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (!started_) started_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
  return *started_;
}

std::unique_ptr<SoundDevices::Playing> SdlSound::play(const Song& song, double seconds) {
  if (!start()) throw std::runtime_error("this computer has no sound");
  return std::make_unique<QueuedSong>(song, seconds);
}

std::vector<std::string> SdlSound::inputs() {
  std::vector<std::string> names;
  for (int index = 0, count = start() ? SDL_GetNumAudioDevices(1) : 0; index < count; ++index) {
    if (const char* name = SDL_GetAudioDeviceName(index, 1)) names.emplace_back(name);
  }
  if (has_loopback()) names.emplace_back(kLoopbackName);
  return names;
}

std::unique_ptr<SoundDevices::Listening> SdlSound::listen(const std::string& input, std::shared_ptr<Ear> ear) {
  if (has_loopback() && input == kLoopbackName) return std::make_unique<LoopbackListening>(std::move(ear));
  if (!start()) throw std::runtime_error("Whorl cannot listen: this computer has no sound.");
  return std::make_unique<Microphone>(input, std::move(ear));
}

std::string input_named(const std::string& typed, const std::vector<std::string>& inputs) {
  std::vector<std::string> matches;
  for (const std::string& name : inputs) {
    if (lower_case(name) == lower_case(typed)) return name;
    if (lower_case(name).find(lower_case(typed)) != std::string::npos) matches.push_back(name);
  }
  if (matches.size() == 1) return matches[0];
  throw InputError("--listen", matches.empty()
                                   ? "there is no device " + in_quotes(typed) + "; `whorl list --devices` names them"
                                   : in_quotes(typed) + " could be " + either_of(matches));
}

}  // namespace whorl
