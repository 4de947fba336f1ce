#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>

namespace whorl {

/// Decodes a sound file a piece at a time, as stereo. A web page has the browser decode songs instead.
class SoundFile {
 public:
  /// Null if it is no sound that can be read. Throws InputError if it cannot be opened.
  static std::unique_ptr<SoundFile> open(const std::filesystem::path& path);
  virtual ~SoundFile() = default;

  /// Left and right in turn. Returns the frames that it wrote, which is 0 at the end.
  virtual std::size_t read(std::span<float> stereo) = 0;
  /// False if the file ends before that.
  virtual bool seek(std::int64_t frame) = 0;

  /// In frames a second.
  int rate = 0;
  /// The length that its header gives, if any.
  std::optional<std::int64_t> frames;
  /// The decoder has found it cut short or corrupt.
  bool damaged = false;
};

}  // namespace whorl
