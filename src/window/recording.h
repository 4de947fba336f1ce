#pragma once

#include <filesystem>
#include <memory>

#include "capture/film_plan.h"
#include "capture/film_writer.h"
#include "window/screen.h"

namespace whorl {

/// Turns the ticks of a live film into its frames. They fall where they do when its take is rendered again.
class Recording {
 public:
  /// With no writer, the film is only timed.
  Recording(std::filesystem::path path, const FilmOptions& options, std::unique_ptr<FilmWriter> writer)
      : path_(std::move(path)), options_(options), writer_(std::move(writer)) {}

  /// For each filmed snapshot, once the screen has taken it in. If the encoder has failed, this throws, and lets it go.
  void add_tick(const Snapshot& snapshot, Screen& screen);
  /// The writer, if it is still there, with all frames handed to it.
  std::unique_ptr<FilmWriter> release_writer() { return std::move(writer_); }

  [[nodiscard]] bool live() const { return writer_ != nullptr; }
  [[nodiscard]] double seconds() const { return seconds_at(ticks_); }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const FilmOptions& options() const { return options_; }

 private:
  std::filesystem::path path_;
  FilmOptions options_;
  std::unique_ptr<FilmWriter> writer_;
  Readouts readouts_;
  std::int64_t ticks_ = 0, frames_ = 0;
};

}  // namespace whorl
