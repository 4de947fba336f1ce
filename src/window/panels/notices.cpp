#include <fmt/format.h>

#include <algorithm>

#include "platform/browser.h"
#include "window/desktop.h"
#include "window/panels/cards.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

/// In the middle of the room if it fits there, and else of the window. It is over the panel too.
void begin_notice(const char* name, const Room& room, float top, float width) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  begin_card(name, {room.width() >= width ? room.middle() : window.x / 2, top}, {0.5f, 0}, {width, 0}, 0,
             window.y - top - margin());
}

void describe(const Job::Progress& state) {
  paragraph(
      state.doing.substr(0, 600) + (state.done ? fmt::format(" {:.0f}%", std::min(100 * *state.done, 99.0f)) : ""),
      state.only_copy ? theme::kWarning : theme::kText);
  if (!state.only_copy) progress(state.done, ImGui::GetContentRegionAvail().x);
}

void progress_card(Job& job, const Room& room) {
  const Job::Progress state = job.progress().value();
  begin_notice("progress", room, room.low.y, px(370));
  const float width = ImGui::GetContentRegionAvail().x;
  describe(state);
  if (!state.hurry_label.empty() && button(state.hurry_label, width)) job.hurry();
  if (!state.cancel_label.empty() && button(std::string(state.cancel_label) + (state.only_copy ? "" : " (Esc)"), width))
    job.cancel();
  ImGui::End();
}

void quit_question(LiveRun& run, ImVec2 at) {
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::SetNextWindowFocus();
  begin_card("quit", at, {0.5f, 0.5f}, px(420, 0));
  paragraph("Some work is not saved yet", theme::kText, theme::fonts().title);
  if (const Job* job = run.jobs.shown(true)) describe(job->progress().value());
  note(run.jobs.holds_only_copy()
           ? "Whorl quits as soon as it is saved. If you quit now, it is lost."
           : "Whorl quits as soon as it is saved. If you quit now, a recording's take is still kept.");
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (button("Keep working (Esc)", half)) run.quit.call_off();
  ImGui::SameLine();
  if (button(key_words("Quit now (Ctrl+Q)"), half)) run.quit.now();
  ImGui::End();
}

void foreign_files_card(LiveRun& run, const Room& room) {
  constexpr std::size_t kMostListed = 6;
  begin_notice("foreign", room, room.low.y, px(420));
  paragraph(
      "The scene that you opened uses files that did not come with it. What you save will have only their names.");
  // "Include them" includes only the files that are listed. The rest are listed next.
  const std::size_t listed = std::min(run.foreign_files.size(), kMostListed);
  for (std::size_t i = 0; i < listed; ++i) note(run.foreign_files[i].path());
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (button("Keep them out", half)) run.foreign_files.clear();
  ImGui::SameLine();
  if (button("Include them", half)) {
    for (std::size_t i = 0; i < std::min(listed, run.foreign_files.size()); ++i) run.foreign_files[i].choose();
  }
  std::erase_if(run.foreign_files, [](const FileRef& file) { return !file.is_foreign(); });
  ImGui::End();
}

/// True if it is told to stop.
bool recording_mark(const LiveRun& run, Room room) {
  room.low.x = room.high.x - px(96) - button_width("Stop (R)");
  begin_bar("recording", room, 1);
  const float middle = (room.low.y + room.high.y) / 2;
  draw_icon(Icon::kRecord, {room.low.x + px(20), middle}, theme::kAlarm);
  const auto tenths = static_cast<int>(10 * run.filmed_seconds());
  text_at({room.low.x + px(36), middle}, {0, 0.5f},
          fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10), theme::kText, theme::fonts().strong);
  ImGui::SetCursorPosX(px(96) - bar_padding());
  const bool stopped = button("Stop (R)", 0, false, true);
  end_bar(1);
  return stopped;
}

/// True if it is told to stop.
bool listening_mark(const LiveRun& run, Room room) {
  const float words = px(44) + text_width("Listening");
  room.low.x = room.high.x - words - (run.touring() ? 0 : button_width("Stop (L)"));
  begin_bar("listening", room, 1);
  const float middle = (room.low.y + room.high.y) / 2;
  draw_icon(Icon::kSound, {room.low.x + px(19), middle}, theme::kAlarm);
  text_at({room.low.x + px(33), middle}, {0, 0.5f}, "Listening", theme::kText);
  if (!run.touring()) ImGui::SetCursorPosX(words - bar_padding());
  const bool stopped = !run.touring() && button("Stop (L)", 0, false, true);
  end_bar(1);
  return stopped;
}

}  // namespace

void notices(LiveRun& run, Commands& commands, Room room, bool panels_shown) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  if (run.listening() && listening_mark(run, room.take_top(bar_height()))) run.stop_listening();
  if (run.unattended()) return;
  if (run.filming() && recording_mark(run, room.take_top(bar_height()))) commands.emplace_back(WindowCommand::kRecord);
  if (run.quit.asking()) {
    quit_question(run, {window.x / 2, window.y / 2});
  } else if (Job* job = run.jobs.shown()) {
    progress_card(*job, room);
  } else if (!run.foreign_files.empty() && panels_shown) {
    foreign_files_card(run, room);
  }
  const std::deque<Message> messages = run.messages.fresh();
  if (messages.empty()) return;
  // The text lets a drag through to the picture, so its button has a card of its own.
  const auto saved =
      std::find_if(messages.rbegin(), messages.rend(), [](const Message& one) { return !one.folder.empty(); });
  const std::filesystem::path folder = saved == messages.rend() ? "" : saved->folder;
  // It never covers the modes. In a small window it may reach over the buttons, and has only the newest message.
  const float right = room.high.x, bottom = std::max(room.high.y, std::min(room.low.y + px(100), window.y - margin()));
  begin_card("messages", {right, bottom}, {1, 1}, {0, 0}, ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar,
             bottom - room.low.y);
  const bool is_small = bottom - room.low.y < px(240);
  for (const Message& message : messages) {
    if (is_small && &message != &messages.back()) continue;
    paragraph(key_words(std::string_view(message.text).substr(0, 600)), message.error ? theme::kWarning : theme::kText,
              nullptr, std::clamp(right - margin() - px(28), px(60), px(560)));
  }
  const float top = ImGui::GetWindowPos().y;
  ImGui::End();
  if (folder.empty() || in_browser() || top - room.low.y < target_size() + px(12)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(4, 4));
  begin_card("folder", {right, top - px(4)}, {1, 1});
  ImGui::PopStyleVar();
  if (button("Open the folder")) run.messages.attempt([&] { open_folder(folder); });
  ImGui::End();
}

}  // namespace whorl::ui
