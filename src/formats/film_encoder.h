#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/image.h"
#include "formats/files.h"
#include "formats/platform.h"

namespace whorl {

/// Players slow down a GIF that is faster than this.
inline constexpr int kFastestGif = 50;

struct FilmEncoding {
  Size size;
  int fps = 60;
  bool transparent = false;
  /// For .mp4 alone. The film grows as NAME.part.mp4, which is playable whatever happens, and is renamed at the end.
  bool live = false;
};

/// .mp4, .webm, .mov or .gif, in any letter case.
bool is_film_file(const std::filesystem::path& path);

/// Nothing if ffmpeg is there, or else a sentence on how to get it.
std::optional<std::string> missing_ffmpeg();

/// Feeds frames to ffmpeg. Unless it is live, the film appears whole on finish() or not at all.
class FilmEncoder {
 public:
  /// Throws InputError for what the format cannot hold, and std::runtime_error without ffmpeg.
  FilmEncoder(const std::filesystem::path& path, const FilmEncoding& encoding);

  /// These throw std::runtime_error with ffmpeg's own words if it fails.
  void write(const Image& frame);
  void finish();
  /// Any thread may call this, to release another from write or finish.
  void abort() { ffmpeg_->kill(); }

 private:
  [[noreturn]] void fail(const ChildProcess::Exit& exit) const;

  std::filesystem::path path_;
  /// Empty unless it is live.
  std::filesystem::path part_;
  OutputFile file_;
  // After the file, so that ffmpeg is gone before the draft is removed.
  std::optional<ChildProcess> ffmpeg_;
};

}  // namespace whorl
