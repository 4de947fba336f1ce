#include "window/window.h"

#include <SDL.h>

#include <algorithm>
#include <deque>
#include <thread>
#include <utility>

#include "core/error.h"
#include "core/resources.h"
#include "formats/png.h"
#include "modes/registry.h"
#include "platform/desktop.h"
#include "platform/platform.h"
#include "platform/stopping.h"
#include "window/desktop.h"
#include "window/gui.h"
#include "window/keyboard.h"
#include "window/saved_settings.h"
#include "window/shortcuts.h"
#include "window/stage_input.h"

namespace whorl {
namespace {

/// In pixels. A smaller movement of the mouse does not end the tour.
constexpr int kTourEndingMotion = 8;

/// A button shows a box in the frame after its click, and the box takes the keys in the frame after it has asked to.
constexpr int kFramesToFocus = 4;

bool repeats(SDL_Keycode key) {
  return key == SDLK_PERIOD || key == SDLK_COMMA || key == SDLK_LEFT || key == SDLK_RIGHT;
}

/// The loop: events in, a batch exchanged, a frame out.
class Window {
 public:
  Window(const WindowOptions& options, const Scene& first, Size size)
      : app_(options, first, size), gui_(app_.context), placement_(size) {
    SDL_GL_SetSwapInterval(1);
    keep_on_screen(app_.context.window());
    if (!icon_is_in_program()) set_icon();
  }

  App& app() { return app_; }
  [[nodiscard]] const WindowPlacement& placement() const { return placement_; }

  void run() {
    try {
      run_frames();
    } catch (const std::exception&) {
      app_.rescue_run();
      throw;
    }
  }

 private:
  void run_frames() {
    while (true) {
      const Clock::time_point start = Clock::now();
      take_events();
      placement_.follow(app_.context.window());
      keep_screen_awake(app_.context.window(), app_.touring() || app_.recording());
      if (app_.quit.advance(app_)) return;
      const bool minimised = SDL_GetWindowFlags(app_.context.window()) & SDL_WINDOW_MINIMIZED;
      if (minimised && app_.quit.asking()) SDL_RestoreWindow(app_.context.window());
      if (minimised && !app_.quit.requested()) {
        frames_to_focus_ = 0;
        app_.jobs.advance(app_);
        SDL_WaitEventTimeout(nullptr, 250);
        app_.skip_time();
        continue;
      }
      const bool shown = draw_frame();
      const bool idled = rest(start, shown);
      if (shown && !idled) count_frame(seconds_since(start));
    }
  }

  void set_icon() {
    Image icon = decode_png(resource("assets/icon.png"), "the icon");
    SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(icon.rgba.data(), icon.size.width, icon.size.height, 32,
                                                              4 * icon.size.width, SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(app_.context.window(), surface);
    SDL_FreeSurface(surface);
  }

  /// Input ends the tour. True if the event should do nothing else.
  bool end_tour_on(const SDL_Event& event) {
    const bool moved =
        event.type == SDL_MOUSEMOTION && std::abs(event.motion.xrel) + std::abs(event.motion.yrel) > kTourEndingMotion;
    const bool key = event.type == SDL_KEYDOWN;
    if (!app_.touring() || (key && event.key.keysym.sym == SDLK_F11)) return false;
    // The hand that started the tour is still on the mouse for a moment.
    const bool settled = seconds_since(last_without_tour_) > 1.5;
    if (key || (moved && settled) || event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEWHEEL)
      app_.set_touring(false);
    return key && event.key.keysym.sym == SDLK_t;
  }

  /// Keys wait, in order, until it is known whether a box has opened or closed. Otherwise what is typed just after
  /// Ctrl+F or a click would act as shortcuts.
  [[nodiscard]] bool waits_for_focus(const SDL_Event& event) const {
    return (event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT) && frames_to_focus_ > 0 &&
           gui_.typing() == was_typing_;
  }

  [[nodiscard]] bool may_move_focus(const SDL_Event& event) const {
    if (event.type == SDL_MOUSEBUTTONUP) return gui_.typing() || gui_.covers({event.button.x, event.button.y});
    if (event.type != SDL_KEYDOWN) return false;
    const SDL_Keysym key = event.key.keysym;
    if (gui_.typing()) return key.sym == SDLK_ESCAPE || key.sym == SDLK_RETURN;
    return (key.mod & KMOD_CTRL) && (key.sym == SDLK_f || key.sym == SDLK_o || key.sym == SDLK_s);
  }

  void take_events() {
    if (!app_.touring()) last_without_tour_ = Clock::now();
    for (SDL_Event event; SDL_PollEvent(&event);) events_.push_back(event);
    if (frames_to_focus_ > 0 && !gui_.behind()) --frames_to_focus_;
    for (; !events_.empty() && !waits_for_focus(events_.front()); events_.pop_front()) {
      SDL_Event& event = events_.front();
      last_input_ = Clock::now();
      name_key_for_shortcuts(event);
      if (end_tour_on(event)) continue;
      // At once, so that a click or a capture in the same frame sees the new size.
      if (event.type == SDL_WINDOWEVENT) app_.fit_window();
      // Full screen hides that the window is maximised, so that is noted before a key can ask for it.
      if (event.type == SDL_KEYDOWN) placement_.follow(app_.context.window());
      exposed_ = exposed_ || event.type == SDL_WINDOWEVENT;
      if (event.type == SDL_MOUSEBUTTONDOWN) app_.editor.end_gesture();
      gui_.offer(event);
      if (may_move_focus(event)) {
        frames_to_focus_ = kFramesToFocus;
        was_typing_ = gui_.typing();
      }
      stage_input_.handle(event, app_, gui_);
      // SDL sends no SDL_QUIT for the close button while a render's hidden window exists, and both events otherwise.
      const bool closed = event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE;
      if (closed || event.type == SDL_QUIT) app_.quit.request();
      if (event.type == SDL_KEYDOWN && (!event.key.repeat || repeats(event.key.keysym.sym))) {
        const bool quits = event.key.keysym.sym == SDLK_q && (event.key.keysym.mod & KMOD_CTRL);
        if (app_.quit.requested() && !quits) {
          if (app_.quit.asking() && event.key.keysym.sym == SDLK_ESCAPE) app_.quit.call_off();
        } else if (quits || !(gui_.typing() || gui_.in_popup() || panels_.browsing())) {
          app_.editor.end_gesture();
          app_.messages.attempt([&] { press(event.key.keysym, app_, panels_); });
        }
      }
      if (event.type == SDL_DROPFILE) {
        app_.open(event.drop.file);
        SDL_free(event.drop.file);
      }
    }
  }

  /// False if the window already shows just this.
  bool draw_frame() {
    app_.exchange();
    const bool moved = app_.draw_picture();
    gui_.begin_frame();
    app_.messages.attempt([&] { panels_.draw(app_); });
    // A job may read the window's pixels.
    const bool changed = gui_.end_frame() || moved || std::exchange(exposed_, false) || !app_.jobs.empty();
    if (changed) {
      app_.screen.present();
      gui_.draw();
    }
    draw_seconds_ = app_.timer.end();
    app_.jobs.advance(app_);
    app_.screen.observe(draw_seconds_, app_.frame_period());
    if (!changed) return false;
    SDL_GL_SwapWindow(app_.context.window());
    // A driver would queue several frames, each of which shows older input.
    glFinish();
    return true;
  }

  /// The figures are means over half a second, which can be read, and leave their panel unchanged meanwhile.
  void count_frame(double seconds) {
    sums_ += glm::dvec4(1, seconds, draw_seconds_, app_.status.tick_seconds);
    if (sums_.y < 0.5 || app_.transport.paused) return;
    app_.status.means = {sums_.w / sums_.x, sums_.z / sums_.x, sums_.y / sums_.x};
    sums_ = {};
  }

  /// Where the display does not set the pace, this sleeps for the rest of the frame. True if it waited for input.
  bool rest(Clock::time_point frame_start, bool shown) {
    const bool resting = app_.status.filling_in && !app_.status.seeking;
    if ((app_.status.replay_progress && !resting) || gui_.behind() || !events_.empty()) return false;
    const bool idle = app_.transport.paused && app_.simulation.caught_up() && !resting && !app_.jobs.delay_quit() &&
                      seconds_since(last_input_) > 1;
    if (idle) {
      SDL_WaitEventTimeout(nullptr, 250);
      app_.skip_time();
    }
    const bool display_paces = shown && !Context::software() && SDL_GL_GetSwapInterval() != 0;
    std::this_thread::sleep_until(frame_start +
                                  std::chrono::duration<double>(app_.frame_period() * (display_paces ? 0.5 : 1)));
    return idle;
  }

  App app_;
  Gui gui_;
  Panels panels_;
  StageInput stage_input_;
  std::deque<SDL_Event> events_;
  int frames_to_focus_ = 0;
  bool was_typing_ = false;
  bool exposed_ = true;
  double draw_seconds_ = 0;
  /// Frames, their seconds, and those of their drawing and of a tick.
  glm::dvec4 sums_{0};
  WindowPlacement placement_;
  Clock::time_point last_input_ = Clock::now(), last_without_tour_ = Clock::now();
};

void run_remembering(const WindowOptions& options) {
  Messages early;
  const SavedSettings opened = read_saved_settings(config_folder(), early);
  Window window(options, {.mode = opened.mode}, options.size ? *options.size : size_to_open(opened.window, early));
  App& app = window.app();
  app.messages = early;
  app.capture_settings = opened.capture;
  app.editor.restore(opened.modes);
  if (opened.maximised && !options.size) SDL_MaximizeWindow(app.context.window());
  window.run();

  const WindowPlacement& placement = window.placement();
  const SavedSettings now{.window = options.size || placement.resized() ? placement.size() : opened.window,
                          .maximised = placement.maximised(),
                          .mode = app.editor.bound().name(),
                          .capture = app.capture_settings,
                          .modes = app.editor.kept()};
  save_changed_settings(opened, now, config_folder(), app.messages);
}

}  // namespace

void run_window(const WindowOptions& options) {
  count_quit_signals();
  if (!options.source && !options.tour) return run_remembering(options);
  const Scene first =
      options.source ? options.source->take.last().scene : Scene{.mode = std::string(modes().front().name)};
  Window window(options, first, options.size ? *options.size : usual_window_size());
  if (options.source && options.source->take != take_of(first)) {
    window.app().play(*options.source, options.replay);
  } else if (options.source) {
    for (const std::string& note : options.source->notes) window.app().messages.say(note);
    window.app().offer_foreign_files(options.source->take);
  }
  window.app().set_touring(options.tour);
  window.run();
}

}  // namespace whorl
