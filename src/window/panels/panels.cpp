#include "window/panels/panels.h"

#include <SDL_clipboard.h>

#include <algorithm>
#include <cmath>

#include "formats/files.h"
#include "formats/palette_file.h"
#include "scene/overrides.h"
#include "scene/own_material.h"
#include "scene/scene_file.h"
#include "shapes/shape_list.h"
#include "window/jobs/saving.h"
#include "window/jobs/waits.h"
#include "window/panels/widgets.h"

namespace whorl {

using ui::px;

namespace {

/// The face that was chosen belongs to the old font.
void choose_font(App& app, int shape, const std::filesystem::path& path) {
  app.editor.set(
      std::vector<Setting>{{shape_key(shape, "face"), std::string()}, {shape_key(shape, "font"), path.string()}});
}

void choose_picture(App& app, int shape, const std::filesystem::path& path) {
  run_task(app, "Reading " + path.string() + "…", [&app, shape, file = FileRef::on_disk(path.string())] {
    make_figure({ShapeKind::kPicture, file});
    return [&app, choice = Setting{shape_key(shape, "file"), file}, shape] {
      BoundMode chosen(app.editor.bound().scene());
      const FileRef before = std::get<FileRef>(chosen.params().at(choice.key).get());
      chosen.params().set(choice.key, choice.value);
      std::vector<Setting> settings = settings_to_show_picture(chosen.params(), shape, before);
      settings.push_back(choice);
      app.editor.set(settings);
    };
  });
}

}  // namespace

float ui::free_width() { return ImGui::GetIO().DisplaySize.x - px(kPanelWidth + kMargin); }

void Panels::open_file(App& app) {
  browser_.open({.title = "Open a scene, a picture or a field",
                 .folder = app.capture_folder,
                 .extensions = {".toml", ".png", ".jpg", ".jpeg", ".svg", ".fga", ".vf", ".csv"},
                 .on_choice = [&app](const std::filesystem::path& path) { app.open(path.string()); }});
}

void Panels::save_scene(App& app) {
  std::string name = app.editor.bound().name() + ".toml";
  app.messages.attempt(
      [&] { name = unused_path(app.capture_folder, app.editor.bound().name(), ".toml").filename().string(); });
  browser_.open({.title = "Save the scene",
                 .folder = app.capture_folder,
                 .extensions = {".toml"},
                 .save_as = name,
                 .on_choice = [&app](const std::filesystem::path& path) {
                   const std::string remarks = save_take(take_of(app.editor.bound().scene()), path);
                   app.messages.say_saved(saved_notice(path, remarks), path.parent_path());
                 }});
}

void Panels::draw_scene_buttons(App& app) {
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (ui::button("Open…", half)) open_file(app);
  ImGui::SameLine();
  if (ui::button("Save scene…", half)) save_scene(app);
  if (ui::button("Copy command", half)) {
    const std::string command = shortest_command(app.editor.bound().scene());
    SDL_SetClipboardText(command.c_str());
    app.messages.say("Copied: " + command);
  }
  ui::tooltip("Copies the shortest command line that gives these settings.");
  ImGui::SameLine();
  if (ui::button("Fit stage", half)) app.fit_stage(app.capture_size());
  ui::tooltip("Gives the stage the shape of the picture, for portrait and square work.");
  if (ui::button("Reset every mode", ImGui::GetContentRegionAvail().x)) app.reset_everything();
  ui::tooltip("Puts all settings back to their defaults, the remembered ones too.");
}

ui::ChooseFile Panels::file_chooser(App& app) {
  return [this, &app](const Param::Info& info) {
    const bool colours = info.kind == Param::Kind::kColours;
    const auto use = [&app, colours, key = info.key, font = info.font,
                      shape = info.list == "shapes" ? info.record : -1](const std::filesystem::path& path) {
      if (shape >= 0) return (font ? choose_font : choose_picture)(app, shape, path);
      if (!colours) return app.editor.set(key, path.string());
      run_task(app, "Reading " + path.string() + "…", [&app, key, path] {
        return [&app, key, found = colours_of_picture(path.string())] { app.editor.set(key, found); };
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

void Panels::draw_tuning(App& app) {
  presets_.draw(app.editor, own_presets_.edition());
  own_presets_.draw(app);
  ImGui::Separator();
  ui::parameter_controls(app.editor, file_chooser(app));
  ImGui::Separator();
  draw_scene_buttons(app);
}

void Panels::draw_yours(App& app) {
  const auto is_colour = [](const Param& row) {
    const std::string& key = row.info().key;
    return key == "render.palette" || key == "render.colours" || key == "render.background";
  };
  ui::controls_for(app.editor, is_colour, file_chooser(app));
  ImGui::Separator();
  ui::shapes_panel(app, browser_, file_chooser(app));
  ImGui::Separator();
  own_presets_.draw(app);
}

void Panels::show_tab(Tab tab) {
  tab_ = tab;
  folded_ = false;
  finder_.close();
}

void Panels::find(App& app) {
  app.panels_shown = true;
  folded_ = false;
  finder_.open();
}

void Panels::draw_side_panel(App& app) {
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
      finder_.is_open() ? "finder" : (kTabs[static_cast<std::size_t>(tab_)] + app.editor.bound().name()).c_str(),
      {width + px(12), 0});
  // What goes wrong must not leave the panel half drawn.
  app.messages.attempt([&] {
    if (finder_.is_open()) return finder_.draw(app, *this, file_chooser(app));
    if (tab_ == Tab::kTune) draw_tuning(app);
    if (tab_ == Tab::kYours) draw_yours(app);
    if (tab_ == Tab::kHow) ui::explanation(app);
    if (tab_ != Tab::kCapture) return;
    ui::capture_panel(app);
    export_.draw(app);
  });
  ImGui::EndChild();
  ImGui::End();
}

void Panels::frame_picture(App& app) const {
  const PictureFit& fit = app.screen.fit();
  const bool has_panels = app.panels_shown && !app.touring();
  const bool capturing = has_panels && tab_ == Tab::kCapture && folded_ != true && !app.recording();
  std::optional<Size> shape = capturing ? ui::framed_shape(app.capture_settings) : app.capture_settings.size;
  // Away from that tab, a frame of about the window's shape needs no showing.
  if (shape && !capturing && std::abs(std::log(shape->aspect() / fit.drawable.aspect())) < 0.25f) shape.reset();
  const float density = static_cast<float>(fit.drawable.width) / static_cast<float>(fit.window.width);
  const float margin = px(ui::kMargin), bottom = ui::Timeline::room() + px(ui::kMargin + 48);
  const glm::ivec4 room(density * glm::vec4(margin, bottom, ui::free_width() - 2 * margin,
                                            ImGui::GetIO().DisplaySize.y - bottom - px(ui::kBarHeight) - margin));
  const bool has_room = has_panels && std::min(room.z, room.w) >= 64;
  app.frame_picture(app.touring() ? std::nullopt : shape,
                    has_room ? gl::Rect{room.x, room.y, {room.z, room.w}} : gl::Rect{0, 0, fit.drawable});
}

void Panels::draw(App& app) {
  frame_picture(app);
  if (app.panels_shown && !app.touring()) {
    // Choosing a shape in the picture, or opening a logo, brings up its controls.
    if (std::exchange(shape_, app.shape_tool.selected) != app.shape_tool.selected && shape_) tab_ = Tab::kYours;
    const Param* picture = app.editor.bound().params().find("shapes.0.file");
    const bool has_picture = picture != nullptr && picture->get() != picture->initial();
    if (!std::exchange(had_picture_, has_picture) && has_picture && app.editor.preset_name().empty())
      tab_ = Tab::kYours;
    ui::shape_handles(app);
    ui::mode_bar(app, help_shown);
    draw_side_panel(app);
    const bool full_width = folded_ == true || ui::free_width() < px(380);
    const float right = (full_width ? ImGui::GetIO().DisplaySize.x : ui::free_width()) - px(ui::kMargin);
    timeline.draw(app, right);
    const float bottom = ImGui::GetIO().DisplaySize.y - px(58) - ui::Timeline::room();
    const float formula_height = formula_.draw(app.editor, px(ui::kMargin), bottom);
    // The cards give way to a frame that they would cover.
    const PictureFit& fit = app.screen.fit();
    if (!fit.room || fit.in_picture({px(ui::kMargin + ui::kCardWidth), 0}).x < 0) {
      ui::readout_cards(app);
      ui::legends(app, bottom - formula_height);
    }
    // The panel would hide half of the second view.
    if (ui::hint_line(app, right)) folded_ = true;
  }
  ui::probe_reading(app);
  ui::notices(app);
  if (help_shown) ui::help(help_shown);
  browser_.draw();
}

}  // namespace whorl
