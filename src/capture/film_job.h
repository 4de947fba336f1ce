#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "capture/film_plan.h"
#include "capture/film_writer.h"
#include "capture/flipbook.h"
#include "capture/take_renderer.h"
#include "scene/scene_file.h"

namespace whorl {

/// Renders a take to a film, numbered PNG files or a sheet, a little at a time. It needs a current Context, and has a
/// Renderer of its own. Destroyed before it is done, it leaves no file half written and no process.
class FilmJob {
 public:
  /// Throws InputError for options that cannot be met, and std::runtime_error if ffmpeg is needed and missing.
  FilmJob(Take take, const FilmOptions& options, const std::filesystem::path& path);

  /// Does one tick or one frame, or waits briefly for the encoder. False once the film is in its place.
  bool advance();
  /// From 0 to 1.
  [[nodiscard]] double progress() const;

  [[nodiscard]] const FilmPlan& plan() const { return plan_; }
  /// Things that the user should be told, such as that a replay differs. They add up as the job goes on.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }
  /// See TakeWriter::remarks, for frames that hold their takes.
  [[nodiscard]] std::string remarks() const { return takes_.remarks(); }

 private:
  /// A moment of a frame, on its way back from the graphics card.
  struct Drawn {
    std::int64_t frame = 0;
    bool ends_frame = true;
    std::string take;
    Colour background;
  };

  void begin_drawing();
  [[nodiscard]] std::vector<FrameTime> moments_of(std::int64_t frame) const;
  /// How much of a cross-faded frame is the film's own beginning.
  [[nodiscard]] float fade_at(std::int64_t frame) const;
  void draw_next();
  void deliver_oldest();
  void finish_cell(Image& cell, Colour background);

  Take take_;
  std::filesystem::path path_;
  TakeWriter takes_;
  /// See OldFrames::Part.
  std::string mark_;
  FilmOptions options_;
  FilmPlan plan_;
  std::vector<std::string> notes_;
  std::optional<FitFinder> fit_;
  /// Nothing until the framing has been found.
  std::optional<TakeRenderer> renderer_;
  /// For a cross-fade: a second run, one length of the film ahead. It stands in for keeping the first frames in memory.
  std::optional<TakeRenderer> ahead_;
  std::vector<std::string> repeated_notes_;
  std::optional<FilmWriter> writer_;

  std::int64_t next_;
  std::size_t next_moment_ = 0;
  std::deque<Drawn> drawn_;
  Exposure exposure_;
  std::int64_t cut_cells_ = 0;
  /// In ticks, for progress.
  std::int64_t work_ = 0, frame_work_ = 0;
};

}  // namespace whorl
