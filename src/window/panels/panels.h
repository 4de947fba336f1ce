#pragma once

#include <set>

#include "live/saved_settings.h"
#include "window/panels/cards.h"
#include "window/panels/doctor_panel.h"
#include "window/panels/export_panel.h"
#include "window/panels/fading.h"
#include "window/panels/file_menu.h"
#include "window/panels/finder.h"
#include "window/panels/formula_box.h"
#include "window/panels/menu.h"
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
  /// Opens it in place of any other, or closes it if it is showing.
  void toggle(Panel panel);
  void close() { open_ = Panel::kNone; }
  void find();
  /// Brings back bars that have faded.
  void wake() { fading_.wake(); }
  void open_file() { ui::open_file(run_, browser_); }
  void save_run(bool as) { ui::save_run(run_, browser_, as); }
  /// False if none is chosen.
  bool remove_chosen_mark() { return timeline_.remove_chosen(run_); }
  /// Whether a finger's tap there would bring back bars that have faded or been hidden.
  [[nodiscard]] bool wakes_at(glm::vec2 place) const {
    return offered && (!shown || fading_.opacity() < 1) && fading_.is_at_edge({place.x, place.y});
  }
  /// These are false if there was nothing to do.
  bool drop_question() { return own_presets_.drop_question(); }
  bool choose_no_mark() { return timeline_.choose_nothing(); }
  [[nodiscard]] bool browsing() const { return browser_.is_open(); }
  [[nodiscard]] bool shows_costs() const { return shown && open_ == Panel::kFigures; }
  void drop_graphics() { presets_.drop_graphics(); }
  /// In pixels: where the panel of the last frame hid the picture wholly.
  [[nodiscard]] std::optional<gl::Rect> solid() const { return solid_; }

  [[nodiscard]] PanelChoices choices() const;
  /// Call once the run has its remembered settings.
  void restore(const PanelChoices& choices);

  /// If they are not offered, nothing brings them back, and only errors and long waits are shown.
  bool offered = true;
  bool shown = true, keeps_timeline = false;
  ui::FrameCosts costs;

 private:
  [[nodiscard]] bool has_own_picture() const;
  [[nodiscard]] bool wants_timeline() const;
  [[nodiscard]] bool shapes_reach_past(Size middle) const;
  void follow_shapes();
  void place_picture(const ui::Layout& layout, Panel open);
  void draw_bars(ui::Layout& layout, Commands& commands);
  void draw_timeline(const ui::Room& room);
  void draw_dock(const ui::Layout& layout, std::span<const Action> actions, Commands& commands);
  void draw_cards(ui::Room& room, std::string_view hint);
  void draw_panel(const ui::Layout& layout, const Explanation& card, Commands& commands);
  void draw_contents(const Explanation& card, Commands& commands);
  [[nodiscard]] ui::ChooseFile file_chooser();

  LiveRun& run_;
  Screen& screen_;
  Captures captures_;
  ShapeTool& shape_tool_;
  ProbeTool& probe_tool_;

  Panel open_ = Panel::kNone;
  std::optional<gl::Rect> solid_;
  /// The shape that was selected when they were last followed.
  std::optional<int> shape_;
  bool had_picture_ = false, pointer_on_timeline_ = false, shrinks_for_shapes_ = false;
  std::set<std::string, std::less<>> obeyed_hints_;
  ui::Fading fading_;
  ui::Menu menu_;
  /// In a narrow window: what the formula box left of the picture in the last frame.
  std::optional<ui::Room> above_formula_;
  ui::Timeline timeline_;
  ui::PresetGrid presets_;
  ui::OwnPresetPanel own_presets_;
  ui::FormulaBox formula_;
  ui::Finder finder_;
  ui::FileBrowser browser_;
  ui::ExportPanel export_;
  ui::DoctorPanel doctor_;
};

}  // namespace whorl
