#include <fmt/format.h>

#include <algorithm>

#include "window/gui.h"
#include "window/panels/cards.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

constexpr float kNarrowestCard = 140, kPlotWidth = 54, kRowHeight = 21;
constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// Its axis starts at zero, so that a steady figure is a flat line and not magnified noise.
void plot(const std::vector<float>& past, const Readout& figure, ImVec2 low, ImVec2 high) {
  const std::optional<double>& expected = figure.expected;
  if (past.size() < 2) return;
  const auto [least, most] = std::minmax_element(past.begin(), past.end());
  const float bottom = std::min(*least, 0.0f);
  const float top =
      std::max({*most, static_cast<float>(expected.value_or(0)), static_cast<float>(20 * figure.resolution), 1e-20f}) *
      1.25f;
  const auto height_of = [&](float value) { return high.y - (high.y - low.y) * (value - bottom) / (top - bottom); };
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled({low.x, low.y - px(2)}, {high.x, high.y + px(2)}, theme::kWell, px(3));
  if (expected) {
    const float y = height_of(static_cast<float>(*expected));
    draw.AddLine({low.x, y}, {high.x, y}, theme::kWarning);
  }
  for (std::size_t i = 0; i < past.size(); ++i) {
    const float back =
        static_cast<float>(past.size() - 1 - i) / static_cast<float>(std::max<std::size_t>(past.size() - 1, 20));
    draw.PathLineTo({high.x - (high.x - low.x) * back, height_of(past[i])});
  }
  draw.PathStroke(theme::kAccent, 0, px(5) / 4);
}

/// Returns whether the mouse is over it.
bool figure_row(const Readout& figure, const std::vector<float>& past) {
  const float width = ImGui::GetContentRegionAvail().x;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::Dummy({width, px(figure.expected ? kRowHeight + 15 : kRowHeight)});
  const float middle = at.y + px(kRowHeight) / 2;
  const std::string value = figure.text(figure.value.value_or(0));
  const float words = text_width(figure.label, theme::fonts().small) + px(6) + text_width(value, theme::fonts().strong);
  const float plot_width = width < std::max(px(270), words + px(kPlotWidth + 8)) ? 0 : px(kPlotWidth);
  const float right = at.x + width - (plot_width > 0 ? plot_width + px(8) : 0);
  text_at({at.x, middle}, {0, 0.5f}, figure.label, theme::kText, theme::fonts().small);
  text_at({right, middle}, {1, 0.5f}, value, theme::kText, theme::fonts().strong);
  if (figure.expected) {
    text_at({right, middle + px(16)}, {1, 0.5f}, "expected " + figure.text(*figure.expected), theme::kWarning,
            theme::fonts().small);
  }
  if (plot_width > 0) plot(past, figure, {right + px(8), middle - px(6)}, {at.x + width, middle + px(6)});
  return ImGui::IsItemHovered();
}

void figures(const Trends& trends, int view, bool with_meaning) {
  bool* details = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("details"), false);
  const Readout* explained = nullptr;
  bool any_details = false;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 0));
  for (const Readout& figure : trends.latest().figures) {
    if (figure.view != view || !figure.value) continue;
    any_details = any_details || !figure.headline;
    if (!figure.headline && !*details) continue;
    if (figure_row(figure, trends.past(figure)) || !explained) explained = &figure;
    if (!with_meaning) tooltip(figure.meaning);
  }
  ImGui::PopStyleVar();
  if (with_meaning && explained) {
    // Of a fixed height, or the rows would move from under the mouse as the sentence changes.
    ImGui::Dummy(px(0, 0));
    const float top = ImGui::GetCursorPosY();
    note(fmt::format("{}: {}", explained->label, explained->meaning));
    ImGui::SetCursorPosY(std::max(top + px(47), ImGui::GetCursorPosY() - px(6)));
  }
  if (!any_details) return;
  text(*details ? "Fewer figures" : "More figures", theme::kAccent, theme::fonts().small);
  if (ImGui::IsItemClicked()) *details = !*details;
}

void frame_costs(const LiveRun& run, const Screen& screen, const FrameCosts& costs) {
  for (const std::string& warning : run.trends().latest().notes)
    paragraph(warning, theme::kWarning, theme::fonts().small);
  ImGui::Separator();
  note(fmt::format("Simulation {:.1f} ms · drawing {:.0f} ms · {:.0f} fps", 1e3 * costs.tick, 1e3 * costs.drawing,
                   1 / costs.frame));
  tooltip("Simulation is the time of one tick, on a thread of its own. Drawing is that of one frame.");
  if (const std::string notice = screen.notice(); !notice.empty()) note(notice);
}

}  // namespace

void readout_cards(const LiveRun& run, const Screen& screen, const FrameCosts& costs) {
  const DrawList& list = screen.list();
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const auto views = static_cast<float>(list.views.size());
  const float margin = px(kMargin);
  const float width = std::min(px(kCardWidth), (free_width() - margin) / views - margin);
  if (width < px(kNarrowestCard)) return;
  for (std::size_t view = 0; view < list.views.size(); ++view) {
    const float x = std::min(window.x * static_cast<float>(view) / views + margin, free_width() - margin - width);
    if (view > 0) {
      const float edge = window.x * static_cast<float>(view) / views;
      ImGui::GetBackgroundDrawList()->AddLine({edge, 0}, {edge, window.y}, theme::kGround, px(3));
    }
    begin_card(fmt::format("readouts{}", view).c_str(), {x, px(kBarHeight) + margin}, {0, 0}, {width, 0}, kFixed);
    if (list.views.size() > 1) text(list.views[view].title, theme::kAccent, theme::fonts().title);
    figures(run.trends(), static_cast<int>(view), list.views.size() == 1 && window.y >= px(640));
    if (view == 0) frame_costs(run, screen, costs);
    ImGui::End();
  }
}

void probe_reading(const LiveRun& run, ProbeTool& probe) {
  const ImVec2 mouse = ImGui::GetIO().MousePos;
  const bool on_picture = ImGui::IsMousePosValid() && !ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow) &&
                          !ImGui::IsAnyItemActive() && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  probe.point(on_picture ? std::optional(glm::vec2(mouse.x, mouse.y)) : std::nullopt);
  const std::optional<glm::vec3> place = probe.place();
  if (!place) return;
  const ImVec2 window = ImGui::GetIO().DisplaySize,
               pivot(mouse.x > free_width() - px(300) ? 1 : 0, mouse.y > window.y - px(290) ? 1 : 0);
  begin_card("probe", {mouse.x + px(56) * (1 - 2 * pivot.x), mouse.y + px(56) * (1 - 2 * pivot.y)}, pivot, px(236, 0),
             ImGuiWindowFlags_NoInputs);
  bring_card_to_front();
  const bool deep = run.bound().mode().traits().is_3d && run.bound().mode().traits().formula;
  text(fmt::format("At {}, {}{}", figure_text(place->x), figure_text(place->y),
                   deep ? ", " + figure_text(place->z) : ""),
       theme::kAccent, theme::fonts().small);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 0));
  const std::vector<Readout>& figures = run.hovered().figures;
  for (const Readout& figure : figures) {
    if (figure.value) figure_row(figure, {});
  }
  ImGui::PopStyleVar();
  if (!figures.empty() && !figures[0].value) note("The flow has no value here.");
  ImGui::End();
}

void legends(const DrawList& list, float bottom) {
  if (list.legends.empty()) return;
  const float margin = px(kMargin);
  begin_card("legends", {margin, bottom}, {0, 1}, px(kCardWidth, 0), kFixed);
  for (const Legend& legend : list.legends) {
    paragraph(legend.title, theme::kText, theme::fonts().small);
    if (legend.stops.empty()) continue;
    constexpr int kBands = 48;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    for (int band = 0; band < kBands; ++band) {
      const glm::vec3 colour = linear_to_srgb(blend_stops(legend.stops, (static_cast<float>(band) + 0.5f) / kBands));
      const auto edge = [&](int index) { return at.x + width * static_cast<float>(index) / kBands; };
      ImGui::GetWindowDrawList()->AddRectFilled({edge(band), at.y}, {edge(band + 1), at.y + px(8)},
                                                ImColor(colour.r, colour.g, colour.b));
    }
    text_at({at.x, at.y + px(11)}, {0, 0}, legend.low, theme::kQuiet, theme::fonts().small);
    text_at({at.x + width, at.y + px(11)}, {1, 0}, legend.high, theme::kQuiet, theme::fonts().small);
    ImGui::Dummy({width, px(25)});
  }
  ImGui::End();
}

void explanation(const LiveRun& run) {
  const Explanation card = run.bound().mode().explain();
  ImGui::Dummy(px(0, 2));
  text(capitalised(run.bound().name()), theme::kText, theme::fonts().title);
  paragraph(card.idea);
  heading("The formula, with your settings");
  for (const std::string& formula : card.formulas) paragraph(formula, theme::kAccent);
  heading("Try this");
  paragraph(card.to_try);
  heading("What the figures mean");
  for (const Readout& figure : run.trends().latest().figures) {
    if (figure.view == 0 && figure.value && !figure.detail) note(fmt::format("{}: {}", figure.label, figure.meaning));
  }
  heading("Source");
  note(card.source);
}

}  // namespace whorl::ui
