#include "window/panels/panels.h"

#include <SDL_clipboard.h>

#include <algorithm>
#include <cmath>

#include "formats/files.h"
#include "formats/palette_file.h"
#include "scene/overrides.h"
#include "scene/own_material.h"
#include "shapes/shape_list.h"
#include "window/panels/widgets.h"

namespace whorl {

using ui::px;

namespace {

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

void Panels::draw_scene_buttons() {
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (ui::button("Open…", half)) open_file();
  ImGui::SameLine();
  if (ui::button("Save scene…", half)) save_run(false);
  if (ui::button("Copy command", half)) {
    const std::string command = shortest_command(run_.bound().scene());
    SDL_SetClipboardText(command.c_str());
    run_.messages.say("Copied: " + command);
  }
  ui::tooltip("Copies the shortest command line that gives these settings.");
  ImGui::SameLine();
  if (ui::button("Fit stage", half)) ui::fit_stage(run_, captures_.size());
  ui::tooltip("Gives the stage the shape of the picture, for portrait and square work.");
  if (ui::button("Reset every mode", ImGui::GetContentRegionAvail().x)) run_.reset_every_mode();
  ui::tooltip("Puts all settings back to their defaults, the remembered ones too.");
}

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

void Panels::draw_tuning() {
  presets_.draw(run_, own_presets_.revision());
  own_presets_.draw(run_, screen_);
  ImGui::Separator();
  ui::parameter_controls(run_, file_chooser());
  ImGui::Separator();
  draw_scene_buttons();
}

void Panels::draw_yours() {
  const auto is_colour = [](const Param& row) {
    const std::string& key = row.info().key;
    return key == "render.palette" || key == "render.colours" || key == "render.background";
  };
  ui::controls_for(run_, is_colour, file_chooser());
  ImGui::Separator();
  ui::shapes_panel(run_, shape_tool_, browser_, file_chooser());
  ImGui::Separator();
  own_presets_.draw(run_, screen_);
}

void Panels::show_tab(Tab tab) {
  tab_ = tab;
  folded_ = false;
  finder_.close();
}

void Panels::find() {
  shown = true;
  folded_ = false;
  finder_.open();
}

void Panels::draw_side_panel(Commands& commands) {
  static const std::vector<std::string> kTabs{"Tune", "Yours", "How it works", "Capture"};
  const float top = px(ui::kBarHeight + ui::kMargin);
  if (!folded_) folded_ = ImGui::GetIO().DisplaySize.x < px(900);
  bool& folded = *folded_;
  const ImVec2 size(px(ui::kPanelWidth), folded ? px(50) : ImGui::GetIO().DisplaySize.y - top - px(ui::kMargin));
  ui::begin_card("side", {ui::free_width(), top}, {0, 0}, size,
                 ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const auto tab = static_cast<std::size_t>(tab_);
  if (const auto clicked = ui::segments(kTabs, folded || finder_.is_open() ? kTabs.size() : tab, px(27)))
    show_tab(static_cast<Tab>(*clicked));
  ImGui::SameLine(0, px(3));
  if (ui::icon_button(folded ? ui::Icon::kDown : ui::Icon::kUp, "Fold or unfold the panel", false, theme::kQuiet, 24))
    folded = !folded;
  if (folded) return ImGui::End();
  ImGui::Dummy(px(0, 0));
  // The scroll bar lives in the padding, so the controls keep their width whether it shows or not.
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::SetNextWindowContentSize({width, 0});
  ImGui::BeginChild(
      finder_.is_open() ? "finder" : (kTabs[static_cast<std::size_t>(tab_)] + run_.bound().name()).c_str(),
      {width + px(12), 0});
  // What goes wrong must not leave the panel half drawn.
  run_.messages.attempt([&] {
    if (finder_.is_open()) return finder_.draw(run_, commands, file_chooser());
    if (tab_ == Tab::kTune) draw_tuning();
    if (tab_ == Tab::kYours) draw_yours();
    if (tab_ == Tab::kHow) ui::explanation(run_);
    if (tab_ != Tab::kCapture) return;
    ui::capture_panel(captures_);
    export_.draw(run_);
  });
  ImGui::EndChild();
  ImGui::End();
}

void Panels::frame_picture() {
  const PictureFit& fit = screen_.fit();
  const bool has_panels = shown && !run_.tour_stop();
  const bool capturing = has_panels && tab_ == Tab::kCapture && folded_ != true && !run_.filming();
  std::optional<Size> shape = capturing ? ui::framed_shape(run_.capture_settings) : run_.capture_settings.size;
  // Outside the Capture tab, do not show a capture frame that has about the window's shape.
  if (shape && !capturing && std::abs(std::log(shape->aspect() / fit.drawable.aspect())) < 0.25f) shape.reset();
  const float density = static_cast<float>(fit.drawable.width) / static_cast<float>(fit.window.width);
  const float margin = px(ui::kMargin), bottom = ui::timeline_room() + px(ui::kMargin + 48);
  const glm::ivec4 room(density * glm::vec4(margin, bottom, ui::free_width() - 2 * margin,
                                            ImGui::GetIO().DisplaySize.y - bottom - px(ui::kBarHeight) - margin));
  const bool has_room = has_panels && std::min(room.z, room.w) >= 64;
  const bool had_trails = screen_.renderer().has_trails();
  const bool resized =
      screen_.frame(run_.tour_stop() ? std::nullopt : shape,
                    has_room ? gl::Rect{room.x, room.y, {room.z, room.w}} : gl::Rect{0, 0, fit.drawable});
  // A paused picture would keep stretched trails, with none where it has grown.
  if (resized && had_trails) run_.redraw_paused_trails();
}

Commands Panels::draw() {
  Commands commands;
  frame_picture();
  if (shown && !run_.tour_stop()) {
    // Choosing a shape in the picture, or opening a logo, brings up its controls.
    if (std::exchange(shape_, shape_tool_.selected) != shape_tool_.selected && shape_) tab_ = Tab::kYours;
    const Param* picture = run_.bound().params().find("shapes.0.file");
    const bool has_picture = picture != nullptr && picture->get() != picture->initial();
    if (!std::exchange(had_picture_, has_picture) && has_picture && run_.preset_name().empty()) tab_ = Tab::kYours;
    ui::shape_handles(run_, shape_tool_);
    ui::mode_bar(run_, commands, probe_tool_.in_hand(), help_shown);
    draw_side_panel(commands);
    const bool full_width = folded_ == true || ui::free_width() < px(380);
    const float right = (full_width ? ImGui::GetIO().DisplaySize.x : ui::free_width()) - px(ui::kMargin);
    if (ui::timeline_room() > 0) {
      const float margin = px(ui::kMargin);
      ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(6, 3));
      ui::begin_card("timeline", {margin, ImGui::GetIO().DisplaySize.y - margin}, {0, 1},
                     {right - margin, px(ui::kTimelineHeight)},
                     ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
      ImGui::PopStyleVar();
      timeline_.draw(run_, ImGui::GetContentRegionAvail().x);
      ImGui::End();
    }
    const float bottom = ImGui::GetIO().DisplaySize.y - px(58) - ui::timeline_room();
    const float formula_height = formula_.draw(run_, px(ui::kMargin), bottom);
    // The cards are hidden if they would cover the capture frame.
    const PictureFit& fit = screen_.fit();
    if (!fit.room || fit.in_picture({px(ui::kMargin + ui::kCardWidth), 0}).x < 0) {
      ui::readout_cards(run_, screen_, costs);
      ui::legends(screen_.list(), bottom - formula_height);
    }
    // The side panel folds when the view splits, since it would hide half of the second.
    if (ui::hint_line(run_, probe_tool_.in_hand(), right)) folded_ = true;
  }
  ui::probe_reading(run_, probe_tool_);
  ui::notices(run_, shown);
  if (help_shown) ui::help(help_shown);
  browser_.draw();
  return commands;
}

}  // namespace whorl
