#include <fmt/format.h>

#include <algorithm>

#include "window/desktop.h"
#include "window/panels/cards.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

void describe(const Job::Progress& state) {
  paragraph(state.doing.substr(0, 600) + (state.done ? fmt::format(" {:.0f}%", 100 * *state.done) : ""),
            state.only_copy ? theme::kWarning : theme::kText);
  if (!state.only_copy) progress(state.done, ImGui::GetContentRegionAvail().x);
}

void progress_card(Job& job, ImVec2 at) {
  const Job::Progress state = job.progress().value();
  begin_card("progress", at, {0.5f, 0}, px(370, 0));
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
  text("Some work is not saved yet", theme::kText, theme::fonts().title);
  if (const Job* job = run.jobs.shown(true)) describe(job->progress().value());
  note(run.jobs.holds_only_copy()
           ? "Whorl quits as soon as it is saved. If you quit now, it is lost."
           : "Whorl quits as soon as it is saved. If you quit now, a recording's take is still kept.");
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (button("Keep working (Esc)", half)) run.quit.call_off();
  ImGui::SameLine();
  if (button("Quit now (Ctrl+Q)", half)) run.quit.now();
  ImGui::End();
}

void foreign_files_card(LiveRun& run, ImVec2 at) {
  constexpr std::size_t kMostListed = 6;
  begin_card("foreign", at, {0.5f, 0}, px(420, 0));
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

void recording_mark(const LiveRun& run, ImVec2 at) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(12, 7));
  begin_card("recording", at, {1, 0}, {0, 0}, ImGuiWindowFlags_NoInputs);
  ImGui::PopStyleVar();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  draw_icon(Icon::kRecord, {corner.x + px(6), corner.y + px(8)}, theme::kAlarm);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(20));
  const auto tenths = static_cast<int>(10 * run.filmed_seconds());
  text(fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10), theme::kText, theme::fonts().strong);
  ImGui::SameLine(px(92));
  text("R stops", theme::kQuiet);
  ImGui::End();
}

}  // namespace

void notices(LiveRun& run, bool panels_shown) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float right = (panels_shown && !run.tour_stop() ? free_width() : window.x) - px(kMargin);
  if (run.filming()) recording_mark(run, {right, px(kBarHeight + kMargin)});
  if (run.quit.asking()) {
    quit_question(run, {window.x / 2, window.y / 2});
  } else if (Job* job = run.jobs.shown()) {
    progress_card(*job, {window.x / 2, px(kBarHeight + kMargin + (run.filming() ? 38 : 0))});
  } else if (!run.foreign_files.empty() && panels_shown) {
    foreign_files_card(run, {std::max(right, px(440)) / 2, window.y / 3});
  }
  const auto& messages = run.messages.recent();
  if (messages.empty()) return;
  // The text lets a drag through to the picture, so its button has a card of its own.
  const auto saved =
      std::find_if(messages.rbegin(), messages.rend(), [](const Message& one) { return !one.folder.empty(); });
  const std::filesystem::path folder = saved == messages.rend() ? "" : saved->folder;
  begin_card("messages", {right, window.y - px(58) - timeline_room()}, {1, 1}, {0, 0}, ImGuiWindowFlags_NoInputs);
  for (const Message& message : messages) {
    paragraph(std::string_view(message.text).substr(0, 600), message.error ? theme::kWarning : theme::kText, nullptr,
              std::clamp(right - px(60), px(60), px(560)));
  }
  const float top = ImGui::GetWindowPos().y;
  ImGui::End();
  if (folder.empty()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(4, 4));
  begin_card("folder", {right, top - px(4)}, {1, 1});
  ImGui::PopStyleVar();
  if (button("Open the folder")) run.messages.attempt([&] { open_folder(folder); });
  ImGui::End();
}

}  // namespace whorl::ui
