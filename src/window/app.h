#pragma once

#include <optional>
#include <string>

#include "render/context.h"
#include "render/draw_limit.h"
#include "window/capture_settings.h"
#include "window/draw_timer.h"
#include "window/editor.h"
#include "window/jobs/recording.h"
#include "window/jobs/screenshot.h"
#include "window/probe_tool.h"
#include "window/quit.h"
#include "window/screen.h"
#include "window/shape_tool.h"
#include "window/trends.h"
#include "window/window.h"

namespace whorl {

/// The parts of the window, and what the keys and the panels' buttons do with them.
class App {
 public:
  struct Transport {
    bool paused = false;
    bool slow = false;
    int single_steps = 0;
    /// The ticks at which a film of the timeline starts and ends.
    std::optional<std::int64_t> in, out;
  };
  /// What the last batch said, and what frames cost.
  struct Status {
    float blend = 1;
    std::optional<float> replay_progress;
    /// See SnapshotBatch.
    bool seeking = false, filling_in = false;
    double tick_seconds = 0;
    struct {
      double tick_seconds = 0, draw_seconds = 0, frame_seconds = 1.0 / 60;
    } means;
  };

  App(const WindowOptions& options, const Scene& first, Size size);
  /// If a thread cannot be stopped promptly, this ends the program.
  ~App();

  /// Moves time on by a frame: starts a batch if none is under way, and takes in the one that the picture needs.
  void exchange();
  /// True if the picture has changed.
  bool draw_picture();
  /// The seconds from one frame to the next, when there is time to spare.
  [[nodiscard]] double frame_period() const;
  /// Carries on without counting the time that has passed, as after being minimised.
  void skip_time() { pacer_.skip_to(seconds_since(opened_)); }
  void fit_window();

  /// Opens what `whorl SOURCE` would. It is read on another thread, and errors become messages.
  void open(const std::string& source);
  void play(const Source& source, bool replay);
  /// Asks, on a card, whether what is saved may hold the take's foreign files.
  void offer_foreign_files(const Take& take);
  void step_once();
  /// Pauses, and moves the playhead.
  void seek(std::int64_t tick);
  void seek_by(std::int64_t ticks) { seek(simulation.run().tick + ticks); }
  /// Sets the in or the out point, and clears the other if it is now on the wrong side.
  void mark(bool in, std::int64_t tick);
  /// See Screen::frame.
  void frame_picture(std::optional<Size> shape, gl::Rect room);
  /// For an error that ends the program: saves the run as a take, and says where.
  void rescue_run();
  void toggle_recording();
  [[nodiscard]] Recording* recording() const { return jobs.find<Recording>(); }
  [[nodiscard]] Size capture_size() const { return capture_settings.size.value_or(screen.fit().drawable); }
  void set_touring(bool on);
  [[nodiscard]] bool touring() const { return tour_stop_.has_value(); }
  void toggle_full_screen();
  /// Gives the stage the shape of a picture of this size.
  void fit_stage(Size size);
  /// Every mode back to its defaults, which is then what the next launch remembers.
  void reset_everything();

  Context context;
  DrawLimit draw_limit;
  /// exchange() starts it, once the wait for the simulation is over.
  DrawTimer timer{Context::software()};
  Messages messages;
  Simulation simulation;
  Editor editor;
  Screen screen;
  ShapeTool shape_tool{editor, screen};
  ProbeTool probe_tool{editor, simulation, screen};
  std::filesystem::path capture_folder;
  CaptureSettings capture_settings;
  Jobs jobs;
  Trends trends;
  Transport transport;
  Status status;
  /// The files that the card asks about.
  std::vector<FileRef> foreign;
  bool panels_shown = true;
  Quit quit;

 private:
  void take_in(SnapshotBatch& batch);
  void begin_frame();
  [[nodiscard]] bool runs_freely() const;
  Pacer::Due due(double tick_cost);
  SnapshotBatch* await_batch();
  void show_tour_stop(std::size_t stop);

  std::optional<std::int64_t> last_tick_;
  Pacer pacer_;
  Clock::time_point opened_ = Clock::now();
  Take tour_;
  std::int64_t tour_stop_ticks_;
  std::optional<std::size_t> tour_stop_;
  /// The run that was on screen when the present stop was asked for.
  std::uint64_t run_before_stop_ = 0;
  std::string title_;
  int frames_cut_short_ = 0;
};

}  // namespace whorl
