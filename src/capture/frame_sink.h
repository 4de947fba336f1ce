#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/film_encoder.h"
#include "formats/old_frames.h"

namespace whorl {

/// The largest texture that game engines take.
inline constexpr int kLongestSheetSide = 16384;

struct FilmTarget {
  FilmEncoding encoding;
  /// Columns and rows of a flipbook.
  std::optional<Size> sheet;
  /// In a sequence or a sheet, the number of the frame that comes first.
  std::int64_t first_number = 0;
  /// The frames come last first, so their numbers count down.
  bool reversed = false;
  /// Which frames these are, if only a part of the film is rendered.
  std::optional<OldFrames::Part> part;
  std::optional<int> dpi;
};

struct FilmFrame {
  Image image;
  std::string take;
};

/// Where a film's frames go. Destroyed before finish(), it leaves no file half written.
class FrameSink {
 public:
  virtual ~FrameSink() = default;
  virtual void write(const FilmFrame& frame) = 0;
  /// How many frames it has taken and not yet passed on. Call release() for each, after the last write.
  [[nodiscard]] virtual std::int64_t held() const { return 0; }
  virtual void release() {}
  virtual void finish() = 0;
  /// For a sink whose write and finish return before their work is done: true until it can take more, or has finished.
  /// It throws what has gone wrong meanwhile.
  virtual bool busy() { return false; }
  /// Lets a missing encoder be known before the first frame is passed on.
  virtual void start() {}
  /// Called from another thread, to end a write that might wait for ever.
  virtual void abort() {}
  /// After finish(), things that the user should be told.
  [[nodiscard]] virtual std::vector<std::string> notes() const { return {}; }
};

/// For a host that has no ffmpeg: what is to encode films in its place.
using OpenEncoder = std::unique_ptr<FrameSink> (*)(const std::filesystem::path& path, const FilmEncoding& encoding);
void use_encoder(OpenEncoder open);

/// A film, numbered PNG files or a sheet, by the name. Throws InputError if that does not suit the target or cannot be
/// written, and std::runtime_error if ffmpeg is needed and missing.
std::unique_ptr<FrameSink> open_sink(const std::filesystem::path& path, const FilmTarget& target);

}  // namespace whorl
