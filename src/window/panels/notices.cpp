#include <fmt/format.h>

#include <algorithm>

#include "window/desktop.h"
#include "window/panels/panels.h"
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

void quit_question(App& app, ImVec2 at) {
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::SetNextWindowFocus();
  begin_card("quit", at, {0.5f, 0.5f}, px(420, 0));
  text("Some work is not saved yet", theme::kText, theme::fonts().title);
  if (const Job* job = app.jobs.shown(true)) describe(job->progress().value());
  note(app.jobs.holds_only_copy()
           ? "Whorl quits as soon as it is saved. If you quit now, it is lost."
           : "Whorl quits as soon as it is saved. If you quit now, a recording's take is still kept.");
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (button("Keep working (Esc)", half)) app.quit.call_off();
  ImGui::SameLine();
  if (button("Quit now (Ctrl+Q)", half)) app.quit.now();
  ImGui::End();
}

void foreign_files_card(App& app, ImVec2 at) {
  constexpr std::size_t kMostListed = 6;
  begin_card("foreign", at, {0.5f, 0}, px(420, 0));
  paragraph(
      "The scene that you opened uses files that did not come with it. What you save will have only their names.");
  // The button chooses only what the card has shown.
  const std::size_t listed = std::min(app.foreign.size(), kMostListed);
  for (std::size_t i = 0; i < listed; ++i) note(app.foreign[i].path());
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (button("Keep them out", half)) app.foreign.clear();
  ImGui::SameLine();
  if (button("Include them", half)) {
    for (std::size_t i = 0; i < std::min(listed, app.foreign.size()); ++i) app.foreign[i].choose();
  }
  std::erase_if(app.foreign, [](const FileRef& file) { return !file.is_foreign(); });
  ImGui::End();
}

void recording_mark(const App& app, ImVec2 at) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(12, 7));
  begin_card("recording", at, {1, 0}, {0, 0}, ImGuiWindowFlags_NoInputs);
  ImGui::PopStyleVar();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  draw_icon(Icon::kRecord, {corner.x + px(6), corner.y + px(8)}, theme::kAlarm);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(20));
  const auto tenths = static_cast<int>(10 * app.recording()->seconds());
  text(fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10), theme::kText, theme::fonts().strong);
  ImGui::SameLine(px(92));
  text("R stops", theme::kQuiet);
  ImGui::End();
}

}  // namespace

void notices(App& app) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float right = (app.panels_shown && !app.touring() ? free_width() : window.x) - px(kMargin);
  if (app.recording()) recording_mark(app, {right, px(kBarHeight + kMargin)});
  if (app.quit.asking()) {
    quit_question(app, {window.x / 2, window.y / 2});
  } else if (Job* job = app.jobs.shown()) {
    progress_card(*job, {window.x / 2, px(kBarHeight + kMargin + (app.recording() ? 38 : 0))});
  } else if (!app.foreign.empty() && app.panels_shown) {
    foreign_files_card(app, {std::max(right, px(440)) / 2, window.y / 3});
  }
  const auto& messages = app.messages.recent();
  if (messages.empty()) return;
  // The text lets a drag through to the picture, so its button has a card of its own.
  const auto saved =
      std::find_if(messages.rbegin(), messages.rend(), [](const Message& one) { return !one.folder.empty(); });
  const std::filesystem::path folder = saved == messages.rend() ? "" : saved->folder;
  begin_card("messages", {right, window.y - px(58) - Timeline::room()}, {1, 1}, {0, 0}, ImGuiWindowFlags_NoInputs);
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
  if (button("Open the folder")) app.messages.attempt([&] { open_folder(folder); });
  ImGui::End();
}

}  // namespace whorl::ui
