#include "window/window.h"
#include "cli/common.h"
#include "platform/platform.h"
#include "scene/link.h"
#include "scene/used_files.h"
#include "window/desktop.h"

namespace whorl {

void window_command(const Arguments& arguments) {
  const bool links_to_show =
      arguments.source && is_link(*arguments.source) && read_page_options(*arguments.source).show;
  WindowOptions options{.tour = arguments.tour || arguments.source == kTourSource || links_to_show,
                        .resume = arguments.resume,
                        .size = arguments.size,
                        .fixed_quality = arguments.fixed_quality,
                        .passes = arguments.passes,
                        .page = {.show = links_to_show},
                        .live = {arguments.ticks, arguments.tour_stop_ticks.value_or(kTourStopTicks),
                                 arguments.captures, state_folder()}};
  if (options.resume) {
    if (arguments.source) throw InputError("", "--resume opens the last run, so it does not go with a source");
    refuse_options(arguments, {"--set", "--seed", "--pointer", "--colours-from", "--tour", "--tour-seconds"},
                   "does not go with --resume, which opens the last run as it was left");
  }
  if (options.tour) {
    refuse_options(arguments, {"--set", "--seed", "--pointer", "--colours-from"},
                   "does not go with the tour, which has its own scenes");
  }
  const bool bare = !arguments.source && arguments.settings.empty() && arguments.animations.empty() &&
                    !arguments.seed && !arguments.pointer && !arguments.colours_from;
  if (!bare && arguments.source != kTourSource && !links_to_show) {
    options.source = chosen_source(arguments);
    leave_out_missing_files(*options.source, arguments.settings);
    options.replay = options.source->take.last().ticks && !arguments.pointer;
  }
  run_window(options);
}

}  // namespace whorl
