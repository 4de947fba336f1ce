// MP3 through mpg123, and all else through libsndfile, which guesses an MP3's length and stops there.
#include <mpg123.h>
#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <numeric>
#include <vector>

#include "core/error.h"
#include "platform/platform.h"
#include "platform/sound_file.h"

namespace whorl {
namespace {

FileHandle opened(const std::filesystem::path& path) {
  FileHandle file = open_file(path, FileUse::kRead);
  if (!file) throw InputError(path.string(), std::string("it cannot be read: ") + std::strerror(errno));
  return file;
}

/// An MP3 has no signature, and any of these may follow an ID3 tag.
bool is_for_libsndfile(const std::filesystem::path& path) {
  const FileHandle file = opened(path);
  std::array<char, 10> head{};
  const auto starts_with = [&](const char* mark) { return std::memcmp(head.data(), mark, std::strlen(mark)) == 0; };
  while (std::fread(head.data(), head.size(), 1, file.get()) == 1 && starts_with("ID3")) {
    const long size =
        std::accumulate(head.begin() + 6, head.end(), 0L, [](long sum, char part) { return sum << 7 | (part & 127); });
    std::fseek(file.get(), size, SEEK_CUR);
  }
  return std::ranges::any_of(std::array{"RIFF", "RIFX", "RF64", "riff", "FORM", "caff", "fLaC", "OggS"}, starts_with);
}

class LibsndFile final : public SoundFile {
 public:
  explicit LibsndFile(const std::filesystem::path& path) : file_(opened(path)) {
    sound_.reset(sf_open_fd(fileno(file_.get()), SFM_READ, &info_, SF_FALSE));
    if (!sound_) return;
    rate = info_.samplerate;
    if (info_.frames != SF_COUNT_MAX) frames = info_.frames;
    // It reads a cut WAV or Ogg as far as that goes, and says so only in its log. A WAV that was written to a pipe
    // claims the largest size that there is.
    std::array<char, 4096> log{};
    sf_command(sound_.get(), SFC_GET_LOG_INFO, log.data(), log.size() - 1);
    const char* data = std::strstr(log.data(), "\ndata : ");
    char* after = nullptr;
    const long long claimed = data ? std::strtoll(data + 8, &after, 10) : 0;
    damaged = (claimed > 0 && claimed < 0x7fff0000 && std::strncmp(after, " (should be", 11) == 0) ||
              ((info_.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG &&
               (!frames || std::strstr(log.data(), "lacks an end-of-stream") != nullptr));
  }

  // Channels past the first two, such as a centre, go to both sides.
  std::size_t read(std::span<float> stereo) override {
    const auto channels = static_cast<std::size_t>(info_.channels);
    all_.resize(stereo.size() / 2 * channels);
    const auto count = static_cast<std::size_t>(sf_readf_float(sound_.get(), all_.data(), std::ssize(stereo) / 2));
    damaged = damaged || sf_error(sound_.get()) != SF_ERR_NO_ERROR;
    // A file of floats can hold anything.
    for (float& sample : all_) sample = std::isfinite(sample) ? std::clamp(sample, -4.0f, 4.0f) : 0;
    for (std::size_t i = 0; i < count; ++i) {
      const float* frame = &all_[i * channels];
      const float rest = std::accumulate(frame + std::min<std::size_t>(channels, 2), frame + channels, 0.0f);
      for (std::size_t side = 0; side < 2; ++side)
        stereo[2 * i + side] = channels > 2 ? (frame[side] + rest / 2) / 2 : frame[side % channels];
    }
    return count;
  }

  bool seek(std::int64_t frame) override { return sf_seek(sound_.get(), frame, SEEK_SET) == frame; }

 private:
  FileHandle file_;
  SF_INFO info_{};
  std::unique_ptr<SNDFILE, decltype(&sf_close)> sound_{nullptr, sf_close};
  std::vector<float> all_;
};

class Mp3File final : public SoundFile {
 public:
  explicit Mp3File(const std::filesystem::path& path) : file_(opened(path)) {
    mpg123_handle* mp3 = sound_.get();
    if (mp3 == nullptr) throw std::bad_alloc();
    mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_SKIP_ID3V2 | MPG123_FORCE_FLOAT | MPG123_FORCE_STEREO, 0);
    long found_rate = 0, delay = -1;
    int channels = 0, encoding = 0;
    if (mpg123_open_fd(mp3, fileno(file_.get())) != MPG123_OK ||
        mpg123_getformat(mp3, &found_rate, &channels, &encoding) != MPG123_OK)
      return;
    // Files that were joined may change their rate on the way.
    mpg123_format_none(mp3);
    mpg123_format(mp3, found_rate, MPG123_STEREO, MPG123_ENC_FLOAT_32);
    rate = static_cast<int>(found_rate);
    // Without the encoder's own header, the length is a guess.
    if (mpg123_getstate(mp3, MPG123_ENC_DELAY, &delay, nullptr) == MPG123_OK && delay >= 0) frames = mpg123_length(mp3);
  }

  std::size_t read(std::span<float> stereo) override {
    std::size_t bytes = 0;
    int status = MPG123_NEW_FORMAT;
    while (bytes == 0 && status == MPG123_NEW_FORMAT)
      status = mpg123_read(sound_.get(), stereo.data(), stereo.size_bytes(), &bytes);
    // A large tag at the end is no damage.
    damaged = damaged || (status == MPG123_ERR && (!frames || mpg123_tell(sound_.get()) < *frames));
    return bytes / (2 * sizeof(float));
  }

  bool seek(std::int64_t frame) override {
    return mpg123_seek(sound_.get(), static_cast<off_t>(frame), SEEK_SET) == frame;
  }

 private:
  FileHandle file_;
  std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)> sound_{mpg123_new(nullptr, nullptr), mpg123_delete};
};

}  // namespace

std::unique_ptr<SoundFile> SoundFile::open(const std::filesystem::path& path) {
  std::unique_ptr<SoundFile> file;
  if (is_for_libsndfile(path)) {
    file = std::make_unique<LibsndFile>(path);
  } else {
    file = std::make_unique<Mp3File>(path);
  }
  return file->rate > 0 ? std::move(file) : nullptr;
}

}  // namespace whorl
