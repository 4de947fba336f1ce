#include "window/window.h"
#include "cli/common.h"
#include "cli/option_values.h"
#include "platform/platform.h"
#include "scene/link.h"
#include "scene/used_files.h"
#include "window/desktop.h"

namespace whorl {
namespace {

void set_up_show(const Arguments& arguments, WindowOptions& options) {
  refuse_options(arguments, {"--tour", "--resume", "--time", "--ticks", "--captures"}, "does not go with a show");
  options.show = arguments.show;
  if (arguments.source) options.show.insert(options.show.begin(), *arguments.source);
  options.screen_saver = options.live.tour_stands_in = arguments.has("--screensaver");
  std::error_code none;
  if (options.show.empty() && options.screen_saver && std::filesystem::is_directory(screen_saver_folder(), none))
    options.show = {screen_saver_folder().string()};
  if (options.show.empty()) options.show = {std::string(kTourSource)};
  options.page.panels = options.live.tour_has_captions = false;
  options.live.state.clear();
  options.parent_window = arguments.window_id;
  if (const char* given = std::getenv("XSCREENSAVER_WINDOW");
      options.screen_saver && !options.parent_window && given && *given)
    options.parent_window = read_window_id("XSCREENSAVER_WINDOW", given);
}

/// In `whorl --listen dye`, the word is the source.
Arguments with_source_after_listen(Arguments arguments) {
  std::error_code none;
  const std::string word = arguments.listen.value_or("");
  if (!arguments.source && (is_built_in(word) || is_link(word) || std::filesystem::is_regular_file(word, none)))
    arguments.source = std::exchange(arguments.listen, "");
  return arguments;
}

WindowOptions window_options(Arguments arguments) {
  const bool shows = arguments.has("--show") || arguments.has("--screensaver");
  const bool names_tour =
      arguments.source &&
      (arguments.source == kTourSource || (is_link(*arguments.source) && read_page_options(*arguments.source).show));
  WindowOptions options{.tour = !shows && (arguments.tour || names_tour),
                        .listen = arguments.listen,
                        .resume = arguments.resume,
                        .size = arguments.size,
                        .fixed_quality = arguments.fixed_quality,
                        .passes = arguments.passes,
                        .live = {arguments.ticks, arguments.tour_stop_ticks, arguments.captures, state_folder()}};
  if (!arguments.has("--screensaver")) refuse_options(arguments, {"--window-id", "--root"}, "is for --screensaver");
  if (arguments.sound)
    refuse_options(arguments, {"--listen"}, "does not go with --sound, since a scene moves to one or the other");
  if (shows) set_up_show(arguments, options);
  if (options.resume) {
    if (arguments.source) throw InputError("", "--resume opens the last run, so it does not go with a source");
    refuse_options(
        arguments,
        {"--set", "--follow", "--seed", "--pointer", "--sound", "--colours-from", "--tour", "--tour-seconds"},
        "does not go with --resume, which opens the last run as it was left");
  }
  if (options.tour || shows) {
    refuse_options(arguments, {"--set", "--follow", "--seed", "--pointer", "--colours-from"},
                   shows ? "does not go with a show, which plays its scenes as they are"
                         : "does not go with the tour, which has its own scenes");
    options.live.opens_on_tour = true;
    // This only carries the song to the first stop.
    arguments.source = "swirl";
    if (!arguments.sound) return options;
  }
  const bool bare = !arguments.source && arguments.settings.empty() && arguments.animations.empty() &&
                    !arguments.seed && !arguments.pointer && !arguments.colours_from && !arguments.sound;
  if (bare) return options;
  options.source = chosen_source(arguments);
  leave_out_missing_files(*options.source, arguments.settings);
  options.replay = options.source->take.last().ticks && !arguments.pointer && !options.source->has_new_song;
  return options;
}

}  // namespace

void window_command(const Arguments& arguments) { run_window(window_options(with_source_after_listen(arguments))); }

}  // namespace whorl
