// The desktop as the host of a Window: its loop, its threads and its remembered settings.
#include <SDL.h>
#include <fmt/format.h>

#include <cstdlib>
#include <thread>

#include "core/resources.h"
#include "formats/png.h"
#include "live/saved_settings.h"
#include "modes/registry.h"
#include "platform/desktop.h"
#include "platform/platform.h"
#include "platform/stopping.h"
#include "window/desktop.h"
#include "window/sdl_sound.h"
#include "window/window.h"

namespace whorl {
namespace {

constexpr double kSecondsForThreadsToEnd = 0.5;
/// After an error the threads get longer to end, so that main() can still report it.
constexpr double kSecondsForThreadsAfterError = 60;

bool window_is_open = false;

void set_icon(SDL_Window* window) {
  Image icon = decode_png(resource("assets/icon.png"), "the icon");
  SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(icon.rgba.data(), icon.size.width, icon.size.height, 32,
                                                            4 * icon.size.width, SDL_PIXELFORMAT_RGBA32);
  SDL_SetWindowIcon(window, surface);
  SDL_FreeSurface(surface);
}

void run_frames(Window& window, SDL_Window* handle, WindowPlacement& placement, const WindowOptions& options) {
  const Clock::time_point opened = Clock::now();
  std::optional<Window::Next> next = Window::Next{};
  std::exception_ptr error;
  // A frame that makes a window has SDL gather events, so Windows may ask for another frame from within it.
  bool in_frame = false;
  const auto run_frame = [&](double now) noexcept {
    if (!next || error || std::exchange(in_frame, true)) return;
    try {
      next = window.frame(now);
    } catch (...) {
      error = std::current_exception();
    }
    in_frame = false;
  };
  keep_running_while_held(handle, [&] { run_frame(seconds_since(opened)); });
  while (true) {
    SDL_PumpEvents();
    if (options.parent_window && !fill_parent(handle, *options.parent_window)) return;
    const double start = seconds_since(opened);
    // Note whether the window is maximised before the frame too, since F11 in that frame would hide the fact.
    placement.follow(handle);
    run_frame(start);
    if (error) std::rethrow_exception(error);
    placement.follow(handle);
    if (!next) return;
    // A screen saver must let the display go to sleep.
    if (!options.screen_saver)
      keep_screen_awake(handle, window.run().touring() || window.run().filming() || window.run().listening());
    const double due = start + next->after;
    if (next->idle) SDL_WaitEventTimeout(nullptr, 250);
    std::this_thread::sleep_until(opened + std::chrono::duration<double>(due));
  }
}

/// A thread that runs on would use what the destructors free, so if one does, this ends the program.
void end_threads(LiveRun& run, double seconds, int status) {
  run.jobs.stop_work();
  run.stop_work();
  run.simulation().stop();
  window_is_open = false;
  if (run.executor().wait(seconds)) return;
  std::fflush(stdout);
  std::_Exit(status);
}

}  // namespace

void run_window(WindowOptions options) {
  count_quit_signals();
  const bool remembers = !options.source && !options.tour && options.show.empty();
  if (options.resume && KeptRuns(options.live.state).earlier().empty())
    throw InputError("--resume", "there is no earlier run to open. A window that is still open keeps its own");
  Messages early;
  const SavedSettings opened =
      remembers ? read_saved_settings(config_folder(), early) : SavedSettings{.mode = std::string(modes()[0].name)};
  if (options.parent_window) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11,windows", SDL_HINT_OVERRIDE);
  const bool fills_screen = !options.show.empty() && !options.size && !options.parent_window;
  const Size size = options.size   ? *options.size
                    : fills_screen ? size_of_display()
                                   : size_to_open(opened.window, early);
  const Uint32 flags = options.parent_window ? SDL_WINDOW_HIDDEN | SDL_WINDOW_BORDERLESS
                       : fills_screen        ? SDL_WINDOW_FULLSCREEN_DESKTOP
                                             : 0;
  // SDL would wait for ever to close a window that has gone with its parent, so that one is left to the program's end.
  const auto close = [&](const Context* context) { delete (options.parent_window ? nullptr : context); };
  const std::unique_ptr<Context, decltype(close)> owned(new Context(size, flags), close);
  Context& context = *owned;
  SDL_GL_SetSwapInterval(1);
  if (options.parent_window && !put_inside(context.window(), *options.parent_window))
    throw InputError("--screensaver", fmt::format("there is no window {:#x} to draw in", *options.parent_window));
  if (!options.parent_window && !fills_screen) keep_on_screen(context.window());
  const std::vector<BlankWindow> blanks =
      options.screen_saver && fills_screen ? cover_other_displays(context.window()) : std::vector<BlankWindow>();
  SdlSound sound;
  options.live.devices = &sound;
  if (options.listen && !options.listen->empty()) options.listen = input_named(*options.listen, sound.inputs());
  if (!icon_is_in_program()) set_icon(context.window());
  if (opened.maximised && !options.size) SDL_MaximizeWindow(context.window());
  WindowPlacement placement(size);

  Executor executor;
  Window window(context, executor, options, opened.mode);
  LiveRun& run = window.run();
  // Xlib calls exit() when the display goes away, and the threads are still running then.
  window_is_open = true;
  std::atexit([] { window_is_open ? std::_Exit(EXIT_FAILURE) : void(); });
  try {
    if (remembers) {
      run.messages.put_before(early);
      window.restore(opened, options.resume);
    }
    run_frames(window, context.window(), placement, options);
    run.kept_runs.finish(run);
    SavedSettings now = window.settings();
    now.window = options.size || placement.resized() ? placement.size() : opened.window;
    now.maximised = placement.maximised();
    if (remembers) save_changed_settings(opened, now, config_folder(), run.messages);
  } catch (const std::exception&) {
    if (run.kept_runs.finish(run)) print_line("`whorl --resume` opens the run where it stopped.");
    end_threads(run, kSecondsForThreadsAfterError, EXIT_FAILURE);
    throw;
  }
  end_threads(run, kSecondsForThreadsToEnd, EXIT_SUCCESS);
}

}  // namespace whorl
