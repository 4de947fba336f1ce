#include "window/panels/file_menu.h"

#include <fmt/format.h>

#include "formats/files.h"
#include "live/saving.h"
#include "platform/browser.h"
#include "scene/scene_file.h"
#include "window/panels/widgets.h"

namespace whorl::ui {

namespace {

namespace fs = std::filesystem;

/// It suggests a name that no file has, beside the run's own file or else among the captures.
void ask_for_name(LiveRun& run, FileBrowser& browser, std::string title, std::function<void(const fs::path&)> save) {
  const fs::path& own = run.document()->file;
  const fs::path folder = own.empty() ? run.capture_folder() : own.parent_path();
  const std::string stem = own.empty() ? run.bound().name() : own.stem().string();
  std::string name = stem + ".toml";
  run.messages.attempt([&] { name = unused_path(folder, stem, ".toml").filename().string(); });
  browser.open({std::move(title), folder, {".toml"}, name, std::move(save)});
}

std::string time_since(fs::file_time_type then) {
  const auto minutes =
      std::chrono::duration_cast<std::chrono::minutes>(fs::file_time_type::clock::now() - then).count();
  if (minutes < 1) return "just now";
  if (minutes < 120) return fmt::format("{} min ago", minutes);
  return minutes < std::int64_t{48} * 60 ? fmt::format("{} hours ago", minutes / 60)
                                         : fmt::format("{} days ago", minutes / 60 / 24);
}

}  // namespace

void recent_items(LiveRun& run) {
  std::vector<fs::path> files = run.kept_runs.recent_files();
  // A page cannot read what it downloaded in an earlier visit.
  std::erase_if(files, [](const fs::path& file) { return in_browser() && !fs::exists(file); });
  const std::vector<KeptRun> runs = run.kept_runs.earlier();
  if (files.empty() && runs.empty()) note("Files that you open or save, and runs that you leave, are listed here.");
  for (const fs::path& file : files) {
    ImGui::PushID(file.string().c_str());
    if (menu_item(fitted(file.filename().string(), px(230)))) run.open(file.string());
    tooltip(file.string());
    ImGui::PopID();
  }
  if (!files.empty() && !runs.empty()) rule(px(9));
  for (const KeptRun& kept : runs) {
    ImGui::PushID(kept.folder.string().c_str());
    if (menu_item("Resume “" + fitted(kept.name, px(110)) + "”", time_since(kept.written)))
      run.kept_runs.resume(run, kept);
    ImGui::PopID();
  }
}

void resume_offer(LiveRun& run, ImVec2 at, ImVec2 pivot) {
  if (!run.kept_runs.offer) return;
  const KeptRun kept = *run.kept_runs.offer;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(6, 6));
  begin_card("resume", at, pivot);
  ImGui::PopStyleVar();
  const std::string label = "Resume “" + fitted(kept.name, px(150)) + "”";
  if (main_button(label, button_width(label))) run.kept_runs.resume(run, kept);
  tooltip("Opens your last run, paused where you left it " + time_since(kept.written) + ".", "whorl --resume");
  ImGui::SameLine();
  if (button("Not now", 0, false, true)) run.kept_runs.offer.reset();
  tooltip("It stays in the menu, under Open recent.");
  ImGui::End();
}

void open_file(LiveRun& run, FileBrowser& browser) {
  std::vector<std::string> extensions{".toml", ".png", ".jpg", ".jpeg", ".svg", ".fga", ".vf", ".csv"};
  std::ranges::copy(song_extensions(), std::back_inserter(extensions));
  browser.open({.title = "Open a run, a scene, a picture, a song or a field",
                .folder = run.document()->file.empty() ? run.capture_folder() : run.document()->file.parent_path(),
                .extensions = extensions,
                .on_choice = [&run](const std::filesystem::path& path) { run.open(path.string()); }});
}

void save_run(LiveRun& run, FileBrowser& browser, bool as) {
  const Document& document = *run.document();
  if (document.owns_file() && !as) return run.save_as(document.file);
  ask_for_name(run, browser, "Save the run, with its drags and keyframes", [&run](const fs::path& path) {
    // A place that cannot be written to is refused here, where another can be chosen.
    OutputFile(path).discard();
    run.save_as(path);
  });
}

bool file_items(LiveRun& run, FileBrowser& browser) {
  if (menu_item("Open…", "Ctrl+O")) open_file(run, browser);
  const bool lists_recent = menu_page("Open recent", false);
  if (menu_item("Save", "Ctrl+S")) save_run(run, browser, false);
  if (menu_item("Save as…", "Ctrl+Shift+S")) save_run(run, browser, true);
  if (!menu_item("Save only the settings…")) return lists_recent;
  ask_for_name(run, browser, "Save the settings as a scene, with no drags", [&run](const fs::path& path) {
    run.messages.say_saved(saved_notice(path, save_take(take_of(run.bound().scene()), path)), path.parent_path());
  });
  return false;
}

}  // namespace whorl::ui
