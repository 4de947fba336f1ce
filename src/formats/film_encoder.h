#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "core/image.h"
#include "formats/files.h"
#include "formats/film_sound.h"
#include "formats/numbers.h"
#include "platform/child_process.h"

namespace whorl {

struct FilmEncoding {
  Size size;
  Fps fps;
  bool transparent = false;
  /// For .mp4 alone. The film grows as NAME.part.mp4, which is playable whatever happens, and is renamed at the end.
  bool live = false;
  /// Its sound track, if it has one. A GIF cannot.
  std::vector<SoundCut> sound;
};

/// Players slow down a GIF that is faster than this.
inline constexpr int kFastestGif = 50;

/// .mp4, .webm, .mov or .gif, in any letter case.
bool is_film_file(const std::filesystem::path& path);

/// Whether files with this lower-case extension can have a transparent background.
bool format_has_alpha(const std::string& extension);

/// Nothing if ffmpeg is there, or else a sentence on how to get it.
std::optional<std::string> missing_ffmpeg();

/// Feeds frames to ffmpeg, which starts at the first one, so that only write and finish ever wait for it. Unless it is
/// live, the film appears whole on finish() or not at all.
class FilmEncoder {
 public:
  /// Throws InputError for what the format cannot hold, and std::runtime_error without ffmpeg.
  FilmEncoder(const std::filesystem::path& path, const FilmEncoding& encoding);

  /// These throw std::runtime_error with ffmpeg's own words if it fails, and with advice if it lacks an encoder.
  void write(const Image& frame);
  /// Starts ffmpeg ahead of the first frame, so that a missing encoder is known at once.
  void start();
  void finish();
  /// Any thread may call this, to release another from write or finish.
  void abort();

  /// Things that the user should be told, such as that a fallback encoder was used.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

 private:
  std::string working_encoder();
  void run(const std::vector<std::string>& arguments);
  void wait();
  [[noreturn]] void fail(const ChildProcess::Exit& exit) const;

  std::filesystem::path path_;
  FilmEncoding encoding_;
  /// Empty unless it is live.
  std::filesystem::path part_;
  OutputFile file_;
  /// A GIF's two drafts. They are never committed.
  std::optional<OutputFile> gif_frames_, gif_palette_;
  std::list<SoundDraft> sound_;
  std::vector<std::string> notes_;

  /// Guards `aborted_` and the replacement of `ffmpeg_` against abort().
  std::mutex mutex_;
  bool aborted_ = false;
  // After the files, so that ffmpeg is gone before the drafts are removed.
  std::optional<ChildProcess> ffmpeg_;
};

}  // namespace whorl
