#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "platform/sound_file.h"
#include "sound/analyser.h"

namespace whorl {

inline constexpr int kLongestSongSeconds = 6 * 3600;

/// A song as a scene moves to it. The samples are never kept: they are decoded again to be played or filmed.
struct Song {
  /// Its file's name and size, by which a take knows it again.
  std::string name;
  std::int64_t bytes = 0;
  /// Where it can be read. Empty if a take names it, and it has not been found.
  std::filesystem::path file;
  /// One for each of its ticks after `first`. That is 0, unless it came from a take that began further on.
  std::vector<Sound> channels;
  std::int64_t first = 0;
  /// The waveform: the largest sample in each of those ticks, as a byte. Empty if it came from a take.
  std::vector<std::uint8_t> peaks;

  [[nodiscard]] std::int64_t ticks() const { return first + std::ssize(channels); }
  [[nodiscard]] bool is_same_as(const Song& other) const { return name == other.name && bytes == other.bytes; }
  /// Whether that file has its size, as another mix under its name would not.
  [[nodiscard]] bool fits(const std::filesystem::path& path) const;
};

/// Makes a Song from its samples, a piece at a time. It throws InputError.
class SongAnalysis {
 public:
  SongAnalysis(const std::filesystem::path& file, std::int64_t bytes, int rate);

  void hear(std::span<const float> mono);
  /// Adds a sentence to `notes` if nothing in it is loud enough to move a scene.
  Song finish(std::vector<std::string>& notes);

  [[nodiscard]] double seconds() const { return static_cast<double>(samples_) / analyser_.rate(); }

 private:
  Song song_;
  Analyser analyser_;
  std::int64_t samples_ = 0, hops_ = 0;
  float loudest_ = 0;
};

/// In lower case, with their dots.
const std::vector<std::string>& song_extensions();
bool is_song_file(const std::filesystem::path& path);

/// These throw InputError that says what the file is, if it is no song. A damaged one is read as far as it goes, with a
/// note.
std::unique_ptr<SoundFile> open_song(const std::filesystem::path& path);
Song read_song(const std::filesystem::path& path, std::vector<std::string>& notes);

}  // namespace whorl
