#include <fmt/format.h>

#include <algorithm>

#include "window/panels/cards.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

void song_controls(LiveRun& run, FileBrowser& browser) {
  const Soundtrack& sound = run.clip().segment.sound;
  const float width = ImGui::GetContentRegionAvail().x;
  if (!sound.song())
    note("Drop a song on the window, and the scene moves to it. A film of it gets the song as its sound track.");
  if (sound.song()) {
    const auto clock = [](std::int64_t tick) {
      return fmt::format("{}:{:02}", tick / kTicksPerSecond / 60, tick / kTicksPerSecond % 60);
    };
    const Song& song = *sound.song();
    paragraph(song.name, theme::kText, theme::fonts().strong);
    note(song.file.empty()
             ? "The scene moves to it, but it is not here to be heard. Drop it on the window."
             : clock(std::min(sound.song_from() + run.clip().tick, song.ticks())) + " of " + clock(song.ticks()));
    const float half = (width - ImGui::GetStyle().ItemSpacing.x) / 2;
    if (button("Restart the song", half)) {
      run.restart();
      run.transport.paused = false;
    }
    tooltip("Starts the song and the scene again.", "Key Backspace");
    ImGui::SameLine();
    if (button("Remove the song", half)) run.set_song(nullptr);
  }
  if (!button("Choose a song…", width)) return;
  const std::filesystem::path folder = sound.song() ? sound.song()->file.parent_path() : "";
  browser.open({.title = "Choose a song",
                .folder = folder.empty() ? home_folder() : folder,
                .extensions = song_extensions(),
                .on_choice = [&run](const std::filesystem::path& path) { run.open(path.string()); }});
}

void listening_controls(LiveRun& run) {
  label_for("Listen", toggle_width());
  if (toggle("Listen", run.listening())) run.toggle_listening();
  tooltip("The scene moves to a microphone, or to what the computer plays.", "Key L");
  std::vector<std::string> names = run.inputs();
  names.insert(names.begin(), "");
  const std::size_t chosen = std::ranges::find(names, run.chosen_input) - names.begin();
  std::vector<std::string> labels = names;
  labels[0] = "Default microphone";
  if (const auto clicked = dropdown("Listen to", labels, chosen, ImGui::GetContentRegionAvail().x)) {
    run.chosen_input = names[*clicked];
    if (run.listening()) run.listen(names[*clicked]);
  }
  if (run.listening() && run.sound_now() == Sound()) note("Nothing is heard. If there is sound, try another device.");
  note("What is heard is never recorded. A take keeps only the eight meters below.");
}

}  // namespace

void sound_panel(LiveRun& run, FileBrowser& browser, const ChooseFile& choose_file) {
  song_controls(run, browser);
  rule();
  listening_controls(run);
  rule();
  controls_for(
      run, [](const Param& row) { return row.info().key == "sound.amount"; }, choose_file);
  const Sound sound = run.sound_now();
  for (int index = 0; index < kChannels; ++index) {
    text(channel_labels()[index], theme::kQuiet);
    ImGui::SameLine(px(100));
    meter(sound[static_cast<Channel>(index)], ImGui::GetContentRegionAvail().x);
  }
  note("While there is sound, any control in Tune can follow one of these, from the button beside its diamond.");
}

}  // namespace whorl::ui
