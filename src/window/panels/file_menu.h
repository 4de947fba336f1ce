#pragma once

#include <imgui.h>

#include "live/live_run.h"
#include "window/panels/file_browser.h"

// Opening and saving the run.
namespace whorl::ui {

void open_file(LiveRun& run, FileBrowser& browser);
/// It asks for a name if the run has none, or if `as`.
void save_run(LiveRun& run, FileBrowser& browser, bool as);
/// A card that offers the last run, if one is on offer.
void resume_offer(LiveRun& run, ImVec2 at, ImVec2 pivot);
/// The rows of a menu that is open. The first returns whether the user asked for the second.
bool file_items(LiveRun& run, FileBrowser& browser);
void recent_items(LiveRun& run);

}  // namespace whorl::ui
