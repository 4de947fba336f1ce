#pragma once

#include "window/jobs/captures.h"
#include "window/keys.h"
#include "window/panels/controls.h"
#include "window/panels/file_browser.h"
#include "window/probe_tool.h"
#include "window/shape_tool.h"

// The panels that keep no state of their own.
namespace whorl::ui {

/// Means, in seconds.
struct FrameCosts {
  double tick = 0, drawing = 0, frame = kTickSeconds;
};

/// The modes and the buttons along the top. The two flags light their buttons.
void mode_bar(LiveRun& run, Commands& commands, bool probing, bool help_shown);
/// What dragging does here, after the buttons of the mode's actions. Returns whether it has opened a split view.
bool hint_line(LiveRun& run, bool probing, float right);
void help(bool& shown);

void readout_cards(const LiveRun& run, const Screen& screen, const FrameCosts& costs);
void legends(const DrawList& list, float bottom);
/// What the probe reads, beside the pointer.
void probe_reading(const LiveRun& run, ProbeTool& probe);
/// The mode's "How it works" card.
void explanation(const LiveRun& run);

/// Messages, progress and the recording's mark. They show even when the panels are hidden.
void notices(LiveRun& run, bool panels_shown);

void capture_panel(const Captures& captures);
/// The size of what the Capture tab would make, unless that is the window's.
std::optional<Size> framed_shape(const CaptureSettings& settings);
/// Gives the stage the shape of a picture of this size.
void fit_stage(Editor& editor, Size size);

void shapes_panel(LiveRun& run, ShapeTool& tool, FileBrowser& browser, const ChooseFile& choose_file);
void shape_handles(const Editor& editor, ShapeTool& tool);

}  // namespace whorl::ui
