#include <fmt/format.h>

#include <algorithm>

#include "window/panels/panels.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

/// Returns whether its button was clicked.
bool progress_card(const char* name, ImVec2 at, std::string_view what, float done, std::string_view way_out) {
  begin_card(name, at, {0.5f, 0.5f}, px(340, 0));
  paragraph(what);
  progress(done, ImGui::GetContentRegionAvail().x);
  const bool clicked = button(way_out, ImGui::GetContentRegionAvail().x);
  ImGui::End();
  return clicked;
}

void recording_mark(const App& app, ImVec2 at) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(12, 7));
  begin_card("recording", at, {1, 0}, {0, 0}, ImGuiWindowFlags_NoInputs);
  ImGui::PopStyleVar();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  draw_icon(Icon::kRecord, {corner.x + px(6), corner.y + px(8)}, theme::kAlarm);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(20));
  const auto tenths = static_cast<int>(10 * app.captures.recorded_seconds());
  text(fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10), theme::kText, theme::fonts().strong);
  ImGui::SameLine(px(92));
  text("R stops", theme::kQuiet);
  ImGui::End();
}

}  // namespace

void notices(App& app) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float right = (app.panels_shown && !app.touring() ? free_width() : window.x) - px(kMargin);
  if (app.captures.recording()) recording_mark(app, {right, px(kBarHeight + kMargin)});
  if (const auto done = app.status.replay_progress) {
    const bool for_capture = app.captures.waiting();
    if (progress_card("replay", {window.x / 2, window.y / 2},
                      for_capture ? "Redrawing the trails at full quality…" : "Replaying to the moment that was saved…",
                      *done, for_capture ? "Hurry, with shorter trails" : "Skip, and keep just the settings")) {
      app.simulation.tell(for_capture ? &LivePlayer::hurry_replay : &LivePlayer::skip_replay,
                          Simulation::Order::kInterrupts);
    }
  }
  if (const auto done = app.captures.job_progress()) {
    if (progress_card("job", {window.x / 2, window.y * 0.7f}, "Rendering the film from its take…", *done, "Cancel"))
      app.captures.cancel_job();
  }
  const auto& messages = app.messages.recent();
  if (messages.empty()) return;
  begin_card("messages", {right, window.y - px(58)}, {1, 1}, {0, 0}, ImGuiWindowFlags_NoInputs);
  for (const Message& message : messages) {
    paragraph(std::string_view(message.text).substr(0, 600), message.error ? theme::kWarning : theme::kText, nullptr,
              std::clamp(right - px(60), px(60), px(560)));
  }
  ImGui::End();
}

}  // namespace whorl::ui
