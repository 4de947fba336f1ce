#pragma once

#include "window/panels/cards.h"
#include "window/panels/export_panel.h"
#include "window/panels/file_menu.h"
#include "window/panels/finder.h"
#include "window/panels/formula_box.h"
#include "window/panels/presets.h"
#include "window/panels/timeline.h"

namespace whorl {

/// Lays out all that is drawn over the picture. Only this knows every panel. Each of them is given the live run, and
/// the tool or the screen that it shows.
class Panels {
 public:
  Panels(const Captures& captures, ShapeTool& shape_tool, ProbeTool& probe_tool)
      : run_(captures.run),
        screen_(captures.screen),
        captures_(captures),
        shape_tool_(shape_tool),
        probe_tool_(probe_tool) {}

  /// Returns what the user asked of the window.
  Commands draw();
  void show_tab(Tab tab);
  void find();
  void stop_finding() { finder_.close(); }
  void open_file() { ui::open_file(run_, browser_); }
  void save_run(bool as) { ui::save_run(run_, browser_, as); }
  /// False if none is chosen.
  bool remove_chosen_mark() { return timeline_.remove_chosen(run_); }
  [[nodiscard]] bool browsing() const { return browser_.is_open(); }

  bool shown = true, help_shown = false;
  ui::FrameCosts costs;

 private:
  void frame_picture();
  void draw_side_panel(Commands& commands);
  void draw_tuning();
  void draw_yours();
  void draw_scene_buttons();
  [[nodiscard]] ui::ChooseFile file_chooser();

  LiveRun& run_;
  Screen& screen_;
  Captures captures_;
  ShapeTool& shape_tool_;
  ProbeTool& probe_tool_;

  Tab tab_ = Tab::kTune;
  /// The shape that was selected in the last frame.
  std::optional<int> shape_;
  bool had_picture_ = false;
  /// Only the side panel's tabs show. In a narrow window it starts so.
  std::optional<bool> folded_;
  ui::Timeline timeline_;
  ui::PresetGrid presets_;
  ui::OwnPresetPanel own_presets_;
  ui::FormulaBox formula_;
  ui::Finder finder_;
  ui::FileBrowser browser_;
  ui::ExportPanel export_;
};

}  // namespace whorl
