#pragma once

#include <filesystem>
#include <future>
#include <list>
#include <optional>

#include "capture/film_job.h"
#include "window/editor.h"
#include "window/recording.h"

namespace whorl {

struct CaptureSettings {
  /// Nothing for the window's own.
  std::optional<Size> size;
  bool readouts = false;
  bool transparent = false;
  /// ".png" is a folder of numbered frames.
  std::string film_format = ".mp4";
  int fps = 60;
};

/// Screenshots and films from the window. Failures become messages.
class Captures {
 public:
  /// An empty folder means Whorl in the user's Pictures.
  Captures(Simulation& simulation, const Editor& editor, Screen& screen, Messages& messages,
           const std::filesystem::path& folder);

  void screenshot(bool with_panels);
  /// Call when a frame is complete, before it is shown, in case a screenshot with the panels is due.
  void read_window();

  void toggle_recording();
  /// Call for each snapshot, after the screen has taken it in.
  void take_in(const Snapshot& snapshot);
  [[nodiscard]] bool recording() const { return recording_.has_value(); }
  /// The screen's picture is the film's latest frame.
  [[nodiscard]] bool recording_live() const { return recording_ && recording_->live(); }
  [[nodiscard]] double recorded_seconds() const { return recording_ ? recording_->seconds() : 0; }
  /// A capture is waiting for the simulation.
  [[nodiscard]] bool waiting() const { return waiting_ > 0; }

  /// Gives a moment to the files that are still being written. True if a film wants more.
  bool advance_job();
  [[nodiscard]] std::optional<float> job_progress() const;
  void cancel_job();
  /// Waits for the files that are being written.
  void finish_saving();

  /// A name in the folder that no file has: the mode, the date and the time.
  [[nodiscard]] std::filesystem::path new_path(std::string_view extension);
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] Size size() const { return settings.size.value_or(screen_.fit().drawable); }

  CaptureSettings settings;

 private:
  struct Job {
    std::unique_ptr<FilmJob> film;
    std::filesystem::path path;
  };

  void hold_picture(Size size);
  void save(Image image, Take take);
  void start_recording();
  void stop_recording();
  void conclude(Recording recording, const std::optional<Take>& take);
  void report_saved(bool wait);

  Simulation& simulation_;
  const Editor& editor_;
  Screen& screen_;
  Messages& messages_;
  std::filesystem::path folder_;

  int waiting_ = 0;
  std::optional<Take> window_shot_;
  std::optional<Recording> recording_;
  bool stopping_ = false;
  std::list<Job> jobs_;
  /// Each gives the sentence to show when its file is in place.
  std::list<std::future<std::string>> saving_;
  std::string last_stem_;
  int stem_uses_ = 0;
};

}  // namespace whorl
