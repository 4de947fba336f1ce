#pragma once

#include <deque>

#include "platform/desktop.h"
#include "scene/link.h"
#include "window/gui.h"
#include "window/panels/panels.h"
#include "window/stage_input.h"

namespace whorl {

struct WindowOptions {
  /// Nothing for a bare launch, which brings back the last one's settings.
  std::optional<Source> source;
  /// Replay the source to its last tick before handing over. If false, its pointer plays in real time.
  bool replay = true;
  bool tour = false;
  /// The sources of a show. Visitors can stir it, and nothing but Ctrl+Q ends or alters it.
  std::vector<std::string> show;
  /// Any input ends the show; or none does, if it is drawn inside another program's window.
  bool screen_saver = false;
  std::optional<std::uint64_t> parent_window;
  /// The input to listen to from the start. An empty name is the usual microphone.
  std::optional<std::string> listen;
  /// The last run is opened, as it was left.
  bool resume = false;
  std::optional<Size> size;
  /// The picture's quality is never lowered to keep up.
  bool fixed_quality = false;
  Renderer::Passes passes = Renderer::Passes::kFastest;
  bool mac_keys = has_mac_keyboard();
  /// With no panels it takes no keys either.
  PageOptions page;
  /// The seconds from one of the display's frames to the next, if the host knows better than SDL.
  std::optional<double> display_period;
  LiveOptions live;
  /// Seconds on a steady clock, by which the parts of a frame are timed.
  std::function<double()> clock = [start = Clock::now()] { return seconds_since(start); };
};

/// A live run with its picture, its panels and its input. The host owns the loop, the context and the threads.
class Window {
 public:
  /// When the next frame is wanted.
  struct Next {
    /// From the start of this one, in seconds.
    double after = 0;
    /// Nothing moves, so it can wait for an event as well.
    bool idle = false;
  };

  /// It shows the source or the tour of the options, or else this mode.
  Window(Context& context, Executor& executor, const WindowOptions& options, const std::string& mode);

  /// Takes the events that the host has had SDL gather, advances the run and its jobs, and draws. `now` is in seconds,
  /// on any steady clock. Nothing once the user has quit.
  std::optional<Next> frame(double now);

  /// For a bare launch: takes up what the last one left, and offers its run or resumes it.
  void restore(const SavedSettings& saved, bool resumes);
  /// All but the window's size and state, which are the host's.
  [[nodiscard]] SavedSettings settings();

  /// Starts drawing again after a failure. frame() does it for those that it finds.
  void recover(const gl::Failure& failure);

  LiveRun& run() { return run_; }
  [[nodiscard]] bool typing() const { return gui_.typing(); }
  Panels& panels() { return panels_; }
  [[nodiscard]] const Screen& screen() const { return screen_; }

 private:
  [[nodiscard]] bool minimised() const;
  void take_events();
  void take_event(SDL_Event& event);
  void take_key(const SDL_KeyboardEvent& event);
  bool end_tour_on(const SDL_Event& event);
  bool show_takes(const SDL_Event& event);
  [[nodiscard]] bool waits_for_focus(const SDL_Event& event) const;
  [[nodiscard]] bool may_move_focus(const SDL_Event& event) const;
  void escape();
  void obey(Command command, bool from_panel);

  [[nodiscard]] double frame_period() const;
  void advance_run();
  void draw_picture();
  bool draw_frame(double seconds);
  void advance_jobs();
  bool draw_or_recover(double seconds);
  void count_frame(double seconds);

  Context& context_;
  std::function<double()> clock_;
  PageOptions page_;
  bool ends_on_input_, is_embedded_;
  /// A launch into the tour comes up from the background. This is how far it has.
  float opening_fade_;
  /// How far the mouse has moved since the screen saver settled, in pixels.
  int mouse_travel_ = 0;
  std::optional<double> display_period_;
  Screen screen_;
  LiveRun run_;
  Captures captures_{run_, screen_, context_};
  ShapeTool shape_tool_{run_, screen_};
  ProbeTool probe_tool_{run_, screen_};
  Gui gui_{context_};
  Panels panels_{captures_, shape_tool_, probe_tool_};
  StageInput stage_input_{run_, screen_, shape_tool_, probe_tool_, gui_};

  std::deque<SDL_Event> events_;
  int frames_to_focus_ = 0;
  bool space_pressed_control_ = false;
  /// Keys wait no longer once this has changed. After Tab it is nothing, since one box may close before another opens.
  std::optional<bool> was_typing_;

  double now_ = 0, last_input_ = 0, last_without_tour_ = 0;
  /// What the last frame did. After an idle one, the time that has passed does not count.
  bool was_idle_ = true, was_shown_ = false;
  bool exposed_ = true;
  std::string title_;
  int frames_cut_short_ = 0;
  FrameTimes times_;
  double drawing_began_ = 0, last_check_ = 0, last_loss_ = 0;
  bool has_had_errors_ = false;
  int contexts_lost_ = 0;
  /// Summed over the frames since the panel's figures were last updated.
  ui::FrameCosts sums_{0, 0, 0};
  int frames_summed_ = 0;
};

}  // namespace whorl
