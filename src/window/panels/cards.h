#pragma once

#include "window/jobs/captures.h"
#include "window/keys.h"
#include "window/panels/controls.h"
#include "window/panels/file_browser.h"
#include "window/panels/layout.h"
#include "window/probe_tool.h"
#include "window/shape_tool.h"

// The bars, cards and panels that keep no state of their own. One that is given a Room to change takes its own height
// from that.
namespace whorl::ui {

/// Means, in seconds.
struct FrameCosts {
  double tick = 0, drawing = 0, frame = kTickSeconds;
};

void mode_bar(LiveRun& run, Room room, float opacity);
/// True if Menu was pressed.
bool button_bar(LiveRun& run, Commands& commands, Panel open, const Room& room, float opacity);
/// As many of these buttons and sliders as fit, at the right of the room. Returns the width that they take.
float dock(Editor& editor, const char* name, std::span<const Action> actions, std::vector<const Param*> constants,
           Room room, float opacity);
/// With an `answer`, it has a button. True if that was pressed.
bool hint_line(std::string_view hint, std::string_view answer, Room& room);

/// The divergence in plain words, at the left of the room. True if it was pressed.
bool divergence_line(const Readouts& readouts, int views, bool open, Room room, float opacity);
/// An experiment's own figure, a pinned probe's, those of each half of a split view, and any warnings.
void headline_cards(const LiveRun& run, const Screen& screen, Room& room);
void legends(const DrawList& list, Room& room);
/// What the probe reads, beside the pointer.
void probe_reading(const LiveRun& run, ProbeTool& probe, const Room& room);
/// Every figure, with its plot and its meaning.
void figures_panel(const LiveRun& run, const Screen& screen, const FrameCosts& costs);
void explanation(const Explanation& card);

/// Messages, progress, and the marks of recording and listening. They show even when the panels are hidden. A show has
/// only the mark of listening.
void notices(LiveRun& run, Commands& commands, Room room, bool panels_shown);

void capture_panel(const Captures& captures);
/// The size of what the Capture panel would make, if that need not have the picture's present shape.
std::optional<Size> framed_shape(const LiveRun& run);
/// Gives the stage the shape of a picture of this size.
void fit_stage(Editor& editor, Size size);

/// The song, the microphone, and the channels' meters.
void sound_panel(LiveRun& run, FileBrowser& browser, const ChooseFile& choose_file);

void shapes_panel(LiveRun& run, ShapeTool& tool, FileBrowser& browser, const ChooseFile& choose_file);
void shape_handles(const Editor& editor, ShapeTool& tool);

}  // namespace whorl::ui
