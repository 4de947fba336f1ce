#include "window/panels/panels.h"

#include <algorithm>
#include <array>
#include <glm/vector_relational.hpp>
#include <utility>

#include "formats/files.h"
#include "formats/palette_file.h"
#include "scene/own_material.h"
#include "shapes/shape_list.h"
#include "window/gui.h"
#include "window/panels/widgets.h"

namespace whorl {

using ui::px;

namespace {

/// As window.toml has them. The finder and the help are not remembered.
constexpr std::array<std::pair<Panel, std::string_view>, 7> kRememberedPanels{{{Panel::kPresets, "presets"},
                                                                               {Panel::kTune, "tune"},
                                                                               {Panel::kCapture, "capture"},
                                                                               {Panel::kYours, "yours"},
                                                                               {Panel::kSound, "sound"},
                                                                               {Panel::kFigures, "figures"},
                                                                               {Panel::kHow, "how"}}};
/// How much of the picture's shorter side the subject of a 3D view fills, and how much of a pattern must show.
constexpr float kSubjectIn3d = 0.9f, kSubjectOfPattern = 0.1f;

/// With a finger, what the hint says of the right button and the wheel does not apply.
std::string for_fingers(std::string_view hint, bool is_3d) {
  const std::size_t right = hint.find(" Right-");
  std::string words(hint.substr(0, right));
  if (const std::size_t click = words.find("Click"); click != std::string::npos) words.replace(click, 5, "Tap");
  return words + (is_3d && right != std::string_view::npos ? " Two fingers orbit and zoom." : "");
}

gl::Rect in_pixels(const ui::Room& room, const PictureFit& fit) {
  const auto across = [&](float x) { return static_cast<int>(x) * fit.drawable.width / fit.window.width; };
  const auto up = [&](float y) {
    return (fit.window.height - static_cast<int>(y)) * fit.drawable.height / fit.window.height;
  };
  return {across(room.low.x),
          up(room.high.y),
          {across(room.high.x) - across(room.low.x), up(room.low.y) - up(room.high.y)}};
}

/// The face is cleared, since it was one of the old font's.
void choose_font(LiveRun& run, int shape, const std::filesystem::path& path) {
  run.set(std::vector<Setting>{{shape_key(shape, "face"), std::string()}, {shape_key(shape, "font"), path.string()}});
}

void choose_picture(LiveRun& run, int shape, const std::filesystem::path& path) {
  run.run_task("Reading " + path.string() + "…", [&run, shape, file = FileRef::on_disk(path.string())] {
    make_figure({ShapeKind::kPicture, file});
    return [&run, choice = Setting{shape_key(shape, "file"), file}, shape] {
      BoundMode chosen(run.bound().scene());
      const FileRef before = std::get<FileRef>(chosen.params().at(choice.key).get());
      chosen.params().set(choice.key, choice.value);
      std::vector<Setting> settings = settings_to_show_picture(chosen.params(), shape, before);
      settings.push_back(choice);
      run.set(settings);
    };
  });
}

}  // namespace

ui::ChooseFile Panels::file_chooser() {
  return [this](const Param::Info& info) {
    const bool colours = info.kind == Param::Kind::kColours;
    const auto use = [this, colours, key = info.key, font = info.font,
                      shape = info.list == "shapes" ? info.record : -1](const std::filesystem::path& path) {
      if (shape >= 0) return (font ? choose_font : choose_picture)(run_, shape, path);
      if (!colours) return void(run_.set(key, path.string()));
      run_.run_task("Reading " + path.string() + "…", [this, key, path] {
        return [this, key, found = colours_of_picture(path.string())] { run_.set(key, found); };
      });
    };
    const bool font = info.font && std::filesystem::exists(fonts_folder());
    browser_.open(
        {.title = colours ? "Choose a picture or a palette to take colours from" : "Choose a file for " + info.key,
         .folder = font ? fonts_folder() : ".",
         .extensions = colours ? colour_file_extensions() : info.choices,
         .on_choice = use});
  };
}

void Panels::toggle(Panel panel) { open_ = std::exchange(shown, true) && open_ == panel ? Panel::kNone : panel; }

void Panels::find() {
  shown = true;
  open_ = Panel::kFinder;
  finder_.take_keyboard();
}

PanelChoices Panels::choices() const {
  const auto named = std::ranges::find(kRememberedPanels, open_, &std::pair<Panel, std::string_view>::first);
  return {std::string(named == kRememberedPanels.end() ? "" : named->second), keeps_timeline};
}

void Panels::restore(const PanelChoices& choices) {
  for (const auto& [panel, name] : kRememberedPanels) {
    if (name == choices.open) open_ = panel;
  }
  keeps_timeline = choices.timeline;
  had_picture_ = has_own_picture();
}

bool Panels::has_own_picture() const {
  const Param* picture = run_.bound().params().find("shapes.0.file");
  return picture != nullptr && picture->get() != picture->initial();
}

/// Choosing a shape in the picture, or opening a logo, brings up its controls, unless those would cover it.
void Panels::follow_shapes() {
  // A panel moves the picture, so it waits for the end of a drag.
  if (shape_tool_.gripping()) return;
  const bool chosen = std::exchange(shape_, shape_tool_.selected) != shape_tool_.selected && shape_;
  const bool opened = !std::exchange(had_picture_, has_own_picture()) && had_picture_ && run_.preset_name().empty();
  if ((chosen || opened) && !ui::narrow() && open_ != Panel::kCapture) open_ = Panel::kYours;
}

/// It lingers while the pointer is on it or on the dock above it, which would otherwise move from under the hand.
bool Panels::wants_timeline() const {
  const Transport& transport = run_.transport;
  // Above a sheet it would leave little of the picture, so there only a film and a flipbook have it.
  if (ui::narrow() && open_ != Panel::kNone)
    return open_ == Panel::kCapture && run_.capture_settings.kind >= CaptureSettings::Kind::kFilm;
  return keeps_timeline || pointer_on_timeline_ || open_ == Panel::kCapture || transport.paused || transport.in ||
         transport.out || run_.clip().segment.sound.song() ||
         std::ranges::any_of(run_.bound().animations(), [](const Animation& one) { return !one.follows; });
}

/// Whether a shape is outside a middle part of the picture, of this many pixels, or has keyframes that may take it
/// there.
bool Panels::shapes_reach_past(Size middle) const {
  const PictureFit& fit = screen_.fit();
  const glm::vec2 most =
      glm::vec2(middle.width, middle.height) / glm::vec2(fit.drawable.width, fit.drawable.height) / 2.0f;
  const auto outside = [&](glm::vec2 corner) {
    return glm::any(glm::greaterThan(glm::abs(fit.in_picture(corner) - 0.5f), most));
  };
  for (int shape = 0; shape < shape_tool_.count(); ++shape) {
    const std::optional<ShapeTool::Handles> handles = shape_tool_.handles_of(shape);
    if (handles && std::ranges::any_of(handles->corners, outside)) return true;
  }
  return std::ranges::any_of(run_.bound().animations(),
                             [](const Animation& one) { return one.key.starts_with("shapes."); });
}

void Panels::place_picture(const ui::Layout& layout, Panel open) {
  const PictureFit& fit = screen_.fit();
  const Mode& mode = run_.bound().mode();
  const glm::vec2 window(fit.drawable.width, fit.drawable.height);
  const bool under_formula = open == Panel::kNone && above_formula_;
  const gl::Rect room = in_pixels(under_formula ? *above_formula_ : layout.stage, fit);
  Screen::Placement placement{.room = {0, 0, fit.drawable}, .framed = open == Panel::kCapture || run_.filming()};
  if ((open != Panel::kNone || under_formula) && std::min(room.size.width, room.size.height) >= 32)
    placement.room = room;

  const std::optional<Size> capture = run_.filming()     ? run_.capture_settings.size
                                      : placement.framed ? ui::framed_shape(run_)
                                                         : std::nullopt;
  if (capture) {
    placement.size = largest_within(*capture, placement.room.size);
  } else if (const auto own = size_of_own_stage(mode.staging.stage, fit.drawable); own && !run_.touring()) {
    placement.size = largest_within(*own, fit.drawable);
  }
  // A pattern that fills the picture only moves aside. Anything else shrinks until its subject is all in sight.
  if (!placement.framed && !placement.size && mode.traits().views == 1) {
    if (!shape_tool_.gripping()) shrinks_for_shapes_ = open != Panel::kNone && shapes_reach_past(placement.room.size);
    placement.subject =
        mode.traits().is_3d ? kSubjectIn3d * std::min(window.x, window.y) / window
        : shrinks_for_shapes_
            ? glm::min(mode.staging.stage / mode.staging.flat_camera().visible(fit.drawable.aspect()), 1.0f)
            : glm::vec2(kSubjectOfPattern);
  }

  const bool had_trails = screen_.renderer().has_trails();
  // A paused picture would keep stretched trails, with none where it has grown.
  if (screen_.place(placement) && had_trails) run_.redraw_paused_trails();
}

void Panels::draw_contents(const Explanation& card, Commands& commands) {
  const auto link = [&](Panel panel) {
    if (ui::button(ui::title_of(panel) + "…", ImGui::GetContentRegionAvail().x)) commands.emplace_back(panel);
  };
  switch (open_) {
    case Panel::kNone: return;
    case Panel::kPresets:
      presets_.draw(run_, own_presets_.revision());
      ui::rule();
      link(Panel::kYours);
      return own_presets_.draw(run_, screen_);
    case Panel::kTune:
      ui::parameter_controls(run_, file_chooser());
      ui::rule();
      link(Panel::kSound);
      link(Panel::kYours);
      return own_presets_.draw(run_, screen_);
    case Panel::kCapture: ui::capture_panel(captures_); return export_.draw(run_);
    case Panel::kYours:
      ui::shapes_panel(run_, shape_tool_, browser_, file_chooser());
      ui::rule();
      ui::colour_controls(run_, file_chooser(), true);
      ui::rule();
      return own_presets_.draw(run_, screen_);
    case Panel::kSound: return ui::sound_panel(run_, browser_, file_chooser());
    case Panel::kFigures: ui::figures_panel(run_, screen_, costs); return link(Panel::kHow);
    case Panel::kHow: ui::explanation(card); return link(Panel::kFigures);
    case Panel::kFinder:
      if (!finder_.draw(run_, commands, file_chooser())) close();
      return;
    case Panel::kHelp: doctor_.draw(captures_); return ui::help();
  }
}

void Panels::draw_panel(const ui::Layout& layout, const Explanation& card, Commands& commands) {
  const std::string title = ui::title_of(open_);
  if (ui::begin_panel(title, title + run_.bound().name(), layout.panel.value(), layout.contents))
    commands.emplace_back(open_);
  // What goes wrong must not leave the panel half drawn.
  run_.messages.attempt([&] { draw_contents(card, commands); });
  ui::end_panel();
  // Its edge, and a sheet's round corners, let the picture through.
  ui::Room solid = *layout.panel;
  (ui::narrow() ? solid.low.y : solid.low.x) += px(ui::narrow() ? 12 : 2);
  solid_ = in_pixels(solid, screen_.fit());
}

void Panels::draw_timeline(const ui::Room& room) {
  const ui::Room with_dock{{room.low.x, room.low.y - ui::gap() - ui::bar_height()}, room.high};
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(4), (room.height() - ui::Timeline::height()) / 2});
  ui::begin_card("timeline", room.low, {0, 0}, {room.width(), room.height()},
                 ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  timeline_.draw(run_, ImGui::GetContentRegionAvail().x);
  const ui::Target* focused = ui::focused_target();
  pointer_on_timeline_ = with_dock.holds(ImGui::GetIO().MousePos) ||
                         (focused != nullptr && focused->card == card_id()) || timeline_.has_chosen();
  ImGui::End();
}

void Panels::draw_dock(const ui::Layout& layout, std::span<const Action> actions, Commands& commands) {
  constexpr float kRoomForLine = 212;
  const std::vector<const Param*> constants = ui::main_constants(run_.bound().params()), none;
  ui::Room line = layout.dock.value(), rest = line;
  rest.low.x += px(kRoomForLine);
  if (const float taken = ui::dock(run_, "dock", actions, ui::narrow() ? none : constants, rest, fading_.opacity());
      taken > 0)
    line.high.x -= taken + ui::gap();
  if (layout.sliders) ui::dock(run_, "sliders", {}, constants, *layout.sliders, fading_.opacity());
  // In a narrow window it stands above other bars, and would be left in the middle of the picture.
  const float opacity = ui::narrow() ? fading_.opacity() : 1;
  if (ui::divergence_line(run_.trends().latest(), run_.bound().mode().traits().views, open_ == Panel::kFigures, line,
                          opacity))
    commands.emplace_back(Panel::kFigures);
}

void Panels::draw_cards(ui::Room& room, std::string_view hint) {
  ui::Room column = room;
  formula_.draw(run_, column);
  ui::legends(screen_.list(), column);
  const bool has_column = column.high.y < room.high.y;
  if (open_ != Panel::kFigures || screen_.list().views.size() > 1) ui::headline_cards(run_, screen_, column);
  if (ui::narrow()) {
    room = column;
    if (run_.bound().mode().traits().formula)
      above_formula_ = {{0, room.low.y}, {ImGui::GetIO().DisplaySize.x, room.high.y}};
  } else if (has_column) {
    room.low.x += ui::card_width(room) + ui::gap();
  }

  if (probe_tool_.in_hand()) {
    const char* words =
        ui::by_finger() ? "Tap to pin the probe." : "Point to read the flow, and click to pin the probe.";
    if (ui::hint_line(words, "Done (Esc)", room)) probe_tool_.take(false);
  } else if (fading_.stirs()) {
    obeyed_hints_.emplace(hint);
  } else if (!obeyed_hints_.contains(hint) && open_ == Panel::kNone && !(ui::narrow() && has_column)) {
    ui::hint_line(ui::sized_for_touch() ? for_fingers(hint, run_.bound().mode().traits().is_3d) : std::string(hint), "",
                  room);
  }
}

void Panels::draw_bars(ui::Layout& layout, Commands& commands) {
  Guide guide = run_.bound().mode().guide();
  if (run_.bound().mode().staging.probe.pinned) {
    guide.actions.insert(guide.actions.begin(), {.label = "Unpin the probe",
                                                 .help = "Takes its ring and its figures away.",
                                                 .settings = {{"probe.pinned", false}}});
  }
  ui::shape_handles(run_, shape_tool_);
  if (layout.modes) ui::mode_bar(run_, *layout.modes, fading_.opacity());
  if (ui::button_bar(run_, commands, open_, layout.buttons, fading_.opacity())) menu_.open();
  if (layout.panel) draw_panel(layout, guide.card, commands);
  if (layout.timeline) draw_timeline(*layout.timeline);
  if (layout.dock) {
    draw_dock(layout, guide.actions, commands);
    draw_cards(layout.free, guide.hint);
  }
  ui::resume_offer(run_, {layout.free.high.x, layout.free.low.y}, {1, 0});
  menu_.draw(run_, browser_, commands, guide.actions, {probe_tool_.in_hand(), keeps_timeline}, layout.buttons);
}

Commands Panels::draw() {
  constexpr float kEdge = 24;
  Commands commands;
  const bool has_bars = shown && !run_.touring();
  follow_shapes();
  const Panel open = has_bars ? open_ : Panel::kNone;
  const Traits traits = run_.bound().mode().traits();
  ui::Layout layout({.panel = open != Panel::kNone,
                     .timeline = has_bars && wants_timeline() ? std::optional(ui::Timeline::height()) : std::nullopt,
                     .sliders = !traits.formula,
                     .composing = open == Panel::kCapture});
  pointer_on_timeline_ = false;
  solid_.reset();
  place_picture(layout, open);
  above_formula_.reset();

  const ui::Room& free = layout.free;
  const bool needed = open != Panel::kNone || run_.transport.paused || open_menus() > 0 ||
                      ImGui::GetIO().WantTextInput || ui::focused_target() != nullptr;
  fading_.advance(
      {{free.low.x + px(kEdge), free.low.y + px(kEdge)}, {free.high.x - px(kEdge), free.high.y - px(kEdge)}}, needed,
      traits.hovers);
  // A finger has no H key.
  shown = shown || (offered && fading_.tapped_edge());

  if (has_bars) draw_bars(layout, commands);
  ui::probe_reading(run_, probe_tool_, layout.stage);
  ui::notices(run_, commands, layout.free, shown);
  browser_.draw();
  return commands;
}

}  // namespace whorl
