#include "window/panels/file_menu.h"

#include "formats/files.h"
#include "live/saving.h"
#include "scene/scene_file.h"
#include "window/panels/widgets.h"

namespace whorl::ui {

void open_file(LiveRun& run, FileBrowser& browser) {
  browser.open({.title = "Open a scene, a picture or a field",
                .folder = run.capture_folder(),
                .extensions = {".toml", ".png", ".jpg", ".jpeg", ".svg", ".fga", ".vf", ".csv"},
                .on_choice = [&run](const std::filesystem::path& path) { run.open(path.string()); }});
}

void save_run(LiveRun& run, FileBrowser& browser, bool /*as*/) {
  std::string name = run.bound().name() + ".toml";
  run.messages.attempt(
      [&] { name = unused_path(run.capture_folder(), run.bound().name(), ".toml").filename().string(); });
  browser.open({.title = "Save the scene",
                .folder = run.capture_folder(),
                .extensions = {".toml"},
                .save_as = name,
                .on_choice = [&run](const std::filesystem::path& path) {
                  const std::string remarks = save_take(take_of(run.bound().scene()), path);
                  run.messages.say_saved(saved_notice(path, remarks), path.parent_path());
                }});
}

void file_items(LiveRun& run, FileBrowser& browser) {
  if (menu_item("Open…", "Ctrl+O")) open_file(run, browser);
  if (menu_item("Save", "Ctrl+S")) save_run(run, browser, false);
  if (menu_item("Save as…", "Ctrl+Shift+S")) save_run(run, browser, true);
}

}  // namespace whorl::ui
