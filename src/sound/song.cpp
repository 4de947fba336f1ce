#include "sound/song.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/units.h"
#include "formats/file_kind.h"
#include "formats/files.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

constexpr WantedFile kWantedSong{"a song that Whorl can read", false, "Whorl plays WAV, MP3, FLAC, Ogg and AIFF"};

int checked_rate(const fs::path& file, int rate) {
  if (rate >= kLowestSampleRate && rate <= kHighestSampleRate) return rate;
  throw InputError(file.string(), fmt::format("it has {} samples a second, but must have from {} to {}", rate,
                                              kLowestSampleRate, kHighestSampleRate));
}

void refuse_if_too_long(const fs::path& file, double seconds) {
  if (seconds > kLongestSongSeconds)
    throw InputError(file.string(),
                     fmt::format("it lasts over {} hours, which is the limit", kLongestSongSeconds / 3600));
}

}  // namespace

bool Song::fits(const fs::path& path) const {
  std::error_code missing;
  return fs::file_size(path, missing) == static_cast<std::uintmax_t>(bytes) && !missing;
}

SongAnalysis::SongAnalysis(const fs::path& file, std::int64_t bytes, int rate)
    : song_{.name = file.filename().string(), .bytes = bytes, .file = file}, analyser_(checked_rate(file, rate)) {}

void SongAnalysis::hear(std::span<const float> mono) {
  for (const float sample : mono) {
    const auto tick = static_cast<std::size_t>(samples_++ * kTicksPerSecond / analyser_.rate());
    if (tick == song_.peaks.size()) song_.peaks.push_back(0);
    loudest_ = std::max(loudest_, std::abs(sample));
    song_.peaks[tick] = std::max(song_.peaks[tick], static_cast<std::uint8_t>(255 * std::min(std::abs(sample), 1.0f)));
  }
  refuse_if_too_long(song_.file, seconds());
  // Each tick is read a hop after its time, which makes up for the time that a hit takes to be heard.
  analyser_.hear(mono, [this] {
    if (++hops_ % 2 == 1 && hops_ > 1) song_.channels.push_back(analyser_.next_tick());
  });
}

Song SongAnalysis::finish(std::vector<std::string>& notes) {
  if (samples_ == 0) throw InputError(song_.file.string(), "it holds no sound. It may be damaged, or cut short");
  if (loudest_ < 1e-4f) throw InputError(song_.file.string(), "it is silent, so there is nothing to move to");
  while (song_.channels.size() < song_.peaks.size()) song_.channels.push_back(analyser_.next_tick());
  if (std::ranges::all_of(song_.channels, [](const Sound& sound) { return sound == Sound(); }))
    notes.push_back(song_.name + " is nearly silent: nothing in it rises above hiss, so the scene stays calm.");
  song_.channels.shrink_to_fit();
  song_.peaks.shrink_to_fit();
  return std::move(song_);
}

const std::vector<std::string>& song_extensions() {
  static const std::vector<std::string> extensions{".wav", ".mp3", ".flac", ".ogg", ".oga", ".opus", ".aif", ".aiff"};
  return extensions;
}

bool is_song_file(const fs::path& path) { return std::ranges::count(song_extensions(), extension_of(path)) > 0; }

std::unique_ptr<SoundFile> open_song(const fs::path& path) {
  const std::string name = path.string();
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) {
    throw InputError(name, fs::is_directory(path, ignored) ? "it is a folder, not a song"
                           : is_stream(path)               ? "a song must be a file, since it is read more than once"
                                                           : "there is no such file");
  }
  std::string head(1024, '\0');
  if (const FileHandle file = open_file(path, FileUse::kRead))
    head.resize(std::fread(head.data(), 1, head.size(), file.get()));
  if (head.empty()) throw InputError(name, "it is empty");
  // An MP3 decoder finds a few frames of noise in almost anything.
  const bool is_sound = may_be_song(head);
  if (!is_sound) refuse_known_kind(head, name, kWantedSong);
  if (std::unique_ptr<SoundFile> sound = SoundFile::open(path)) return sound;
  throw InputError(name,
                   fmt::format("it is {}. {}",
                               is_sound ? "damaged, or holds its sound in a rare code" : "damaged, or no sound at all",
                               kWantedSong.formats));
}

Song read_song(const fs::path& path, std::vector<std::string>& notes) {
  const std::unique_ptr<SoundFile> file = open_song(path);
  SongAnalysis analysis(path, static_cast<std::int64_t>(fs::file_size(path)), file->rate);
  const double promised = static_cast<double>(file->frames.value_or(0)) / file->rate;
  refuse_if_too_long(path, promised);
  std::vector<float> samples(8192);
  while (const std::size_t frames = file->read(samples)) {
    stop_if_interrupted();
    for (std::size_t i = 0; i < frames; ++i) samples[i] = (samples[2 * i] + samples[2 * i + 1]) / 2;
    analysis.hear(std::span(samples).first(frames));
  }
  const double seconds = analysis.seconds();
  Song song = analysis.finish(notes);
  song.file = absolute_path(path);
  if (file->damaged || seconds < promised - 0.1)
    notes.push_back(
        fmt::format("{} is damaged or cut short. The {:.3g} s that can be read are used.", song.name, seconds));
  return song;
}

}  // namespace whorl
