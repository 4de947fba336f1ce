#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.h"
#include "window/gui.h"
#include "window/panels/cards.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

constexpr float kNarrowestCard = 140, kPlotWidth = 54, kPlotHeight = 30, kRowHeight = 21;

/// Its axis starts at zero, so that a steady figure is a flat line and not magnified noise.
void plot(const Trends& trends, const Readout& figure, ImVec2 low, ImVec2 high) {
  const std::vector<float>& past = trends.past(figure);
  const std::optional<double>& expected = figure.expected;
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled({low.x, low.y - px(2)}, {high.x, high.y + px(2)}, theme::kWell, px(3));
  if (past.size() < 2) return;
  const float bottom = std::min(std::ranges::min(past), 0.0f);
  const float top = std::max({trends.largest(figure), static_cast<float>(expected.value_or(0)),
                              static_cast<float>(20 * figure.resolution), 1e-20f}) *
                    1.25f;
  const auto height_of = [&](float value) { return high.y - (high.y - low.y) * (value - bottom) / (top - bottom); };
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

/// With a small plot of its past, if there is room. In a narrow card the value goes under the label.
void figure_row(const Readout& figure, const Trends* trends) {
  const float width = ImGui::GetContentRegionAvail().x;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const std::string value = figure.text(figure.value.value_or(0));
  const float label = text_width(figure.label, theme::fonts().small);
  const float drop = width < px(200) ? px(16) : 0, middle = at.y + px(kRowHeight) / 2 + drop;
  ImGui::Dummy({width, px(figure.expected ? kRowHeight + 15 : kRowHeight) + drop});
  const float words = label + px(6) + text_width(value, theme::fonts().strong);
  const float plot_width =
      trends == nullptr || width < std::max(px(270), words + px(kPlotWidth + 8)) ? 0 : px(kPlotWidth);
  const float right = at.x + width - (plot_width > 0 ? plot_width + px(8) : 0);
  text_at({at.x, middle - drop}, {0, 0.5f}, figure.label, theme::kText, theme::fonts().small);
  text_at({right, middle}, {1, 0.5f}, value, theme::kText, theme::fonts().strong);
  if (figure.expected) {
    text_at({right, middle + px(16)}, {1, 0.5f}, "expected " + figure.text(*figure.expected), theme::kWarning,
            theme::fonts().small);
  }
  if (plot_width > 0) plot(*trends, figure, {right + px(8), middle - px(6)}, {at.x + width, middle + px(6)});
}

/// Every scene has headlines. These are the ones that only an experiment, a lesson or a pinned probe has.
bool is_result(const Readout& figure) {
  constexpr std::array kResults{"divergence_mean", "divergence_samples", "shape_error",    "dye_unevenness",
                                "decay_rate",      "centre_velocity",    "strouhal_number"};
  return figure.headline &&
         (figure.expected || figure.key.starts_with("probe_") || std::ranges::count(kResults, figure.key) > 0);
}

/// To one digit below 0.01 and two above, which is calm enough to read while it changes.
std::string rough_rate(double rate) {
  constexpr int kMostDecimals = 6;
  if (!(rate >= 5e-7)) return "0 /s";
  const int decimals = (rate < 0.01 ? 0 : 1) - static_cast<int>(std::floor(std::log10(rate)));
  return fmt::format("{:.{}f} /s", rate, std::clamp(decimals, 0, kMostDecimals));
}

}  // namespace

bool divergence_line(const Readouts& readouts, int views, bool open, Room room, float opacity) {
  const std::optional<Verdict> verdict = verdict_on(readouts, 0), other = verdict_on(readouts, 1);
  if (!verdict) return false;
  std::string first(verdict->words);
  std::string second = "RMS divergence " + rough_rate(readouts.value("divergence_rms").value_or(0));
  if (views > 1 && other) {
    first = "Left: " + lower_case(first);
    second = "Right: " + lower_case(other->words);
  }
  // Its width does not follow the digits.
  std::string widest = second;
  std::ranges::replace_if(
      widest, [](char letter) { return letter >= '0' && letter <= '9'; }, '0');
  const float indent = px(30), end = px(14), strong = text_width(first, theme::fonts().strong);
  const float in_one_line = indent + strong + text_width("  ·  " + widest) + end;
  const bool two_lines = in_one_line > room.width();
  const float in_two_lines = indent + std::max(strong, text_width(widest, theme::fonts().small)) + end;
  if (!narrow()) room.high.x = std::min(room.high.x, room.low.x + std::ceil(two_lines ? in_two_lines : in_one_line));

  if (!begin_bar("divergence", room, opacity)) return false;
  const bool pressed = blank_button("Divergence", {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()});
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  if (pointed_at() || open)
    draw.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), theme::kWell, ImGui::GetStyle().FrameRounding);
  tooltip("Measured from the running flow. Click for the plots, and all the figures.");
  const ImVec2 at(room.low.x + indent, (room.low.y + room.high.y) / 2);
  draw.AddCircleFilled({at.x - px(13), at.y}, px(4),
                       views > 1           ? theme::kQuiet
                       : verdict->diverges ? theme::kWarning
                                           : theme::kAccent);
  if (two_lines) {
    const float most = room.width() - indent - px(6);
    text_at({at.x, at.y - px(8)}, {0, 0.5f}, fitted(first, most, theme::fonts().strong), theme::kText,
            theme::fonts().strong);
    text_at({at.x, at.y + px(8)}, {0, 0.5f}, fitted(second, most, theme::fonts().small), theme::kQuiet,
            theme::fonts().small);
  } else {
    text_at(at, {0, 0.5f}, first, theme::kText, theme::fonts().strong);
    text_at({at.x + strong, at.y}, {0, 0.5f}, "  ·  " + second, theme::kQuiet);
  }
  end_bar(opacity);
  return pressed;
}

void headline_cards(const LiveRun& run, const Screen& screen, Room& room) {
  const Readouts& readouts = run.trends().latest();
  const auto& views = screen.list().views;
  const auto count = static_cast<float>(views.size());
  const bool split = views.size() > 1;
  const float width = std::min(card_width(room), std::floor((room.width() + gap()) / count - gap()));
  if (width < px(kNarrowestCard) || room.height() < bar_height()) return;
  float tallest = 0;
  for (std::size_t view = 0; view < views.size(); ++view) {
    const auto wanted = [&](const Readout& figure) {
      return figure.view == static_cast<int>(view) && figure.value && (split ? figure.headline : is_result(figure));
    };
    if (std::ranges::none_of(readouts.figures, wanted) && (view > 0 || readouts.notes.empty())) continue;
    const glm::vec2 top = screen.fit().in_window({static_cast<float>(view) / count, 0});
    if (view > 0)
      ImGui::GetBackgroundDrawList()->AddLine({top.x, top.y}, {top.x, screen.fit().in_window({0, 1}).y}, theme::kGround,
                                              px(3));
    const float left = view > 0 ? std::min(top.x + margin(), room.high.x - width) : room.low.x;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(12, 8));
    begin_card(fmt::format("headlines{}", view).c_str(), {left, room.low.y}, {0, 0}, {width, 0}, 0, room.height());
    ImGui::PopStyleVar();
    if (split) paragraph(views[view].title, theme::kAccent, theme::fonts().strong);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 0));
    for (const Readout& figure : readouts.figures) {
      if (!wanted(figure)) continue;
      figure_row(figure, &run.trends());
      tooltip(figure.meaning);
    }
    ImGui::PopStyleVar();
    for (std::size_t i = 0; view == 0 && i < readouts.notes.size(); ++i)
      paragraph(readouts.notes[i], theme::kWarning, theme::fonts().small);
    tallest = std::max(tallest, ImGui::GetWindowHeight());
    ImGui::End();
  }
  if (tallest > 0) room.take_top(tallest);
}

void figures_panel(const LiveRun& run, const Screen& screen, const FrameCosts& costs) {
  const Readouts& readouts = run.trends().latest();
  for (const std::string& warning : readouts.notes) paragraph(warning, theme::kWarning, theme::fonts().small);
  if (const std::string notice = screen.notice(); !notice.empty()) note(notice);
  const auto& views = screen.list().views;
  for (std::size_t view = 0; view < views.size(); ++view) {
    if (views.size() > 1) paragraph(views[view].title, theme::kAccent, theme::fonts().strong);
    for (const bool headlines : {true, false}) {
      for (const Readout& figure : readouts.figures) {
        if (figure.view != static_cast<int>(view) || !figure.value || figure.headline != headlines) continue;
        figure_row(figure, nullptr);
        ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(kPlotHeight)});
        if (ImGui::IsItemVisible()) plot(run.trends(), figure, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
        note(figure.meaning);
        ImGui::Dummy(px(0, 2));
      }
    }
  }
  rule();
  note(fmt::format("Simulation {:.1f} ms · drawing {:.0f} ms · {:.0f} fps", 1e3 * costs.tick, 1e3 * costs.drawing,
                   1 / costs.frame));
  tooltip("Simulation is the time of one tick, on a thread of its own. Drawing is that of one frame.");
}

void probe_reading(const LiveRun& run, ProbeTool& probe, const Room& room) {
  const ImVec2 mouse = ImGui::GetIO().MousePos;
  const bool on_picture = ImGui::IsMousePosValid() && !by_finger() &&
                          !ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow) && !ImGui::IsAnyItemActive() &&
                          !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  probe.point(on_picture ? std::optional(glm::vec2(mouse.x, mouse.y)) : std::nullopt);
  const std::optional<glm::vec3> place = probe.place();
  if (!place) return;
  const float width = px(236), away = px(56);
  const float left = mouse.x + away + width < room.high.x ? mouse.x + away : std::max(mouse.x - away - width, margin());
  const bool above = mouse.y > std::max(room.high.y - px(290), room.high.y / 2);
  begin_card("probe", {left, mouse.y + (above ? -away : away)}, {0, above ? 1.0f : 0.0f}, {width, 0},
             ImGuiWindowFlags_NoInputs);
  bring_card_to_front();
  const bool deep = run.bound().mode().traits().is_3d && run.bound().mode().traits().formula;
  text(fmt::format("At {}, {}{}", figure_text(place->x), figure_text(place->y),
                   deep ? ", " + figure_text(place->z) : ""),
       theme::kAccent, theme::fonts().small);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 0));
  const std::vector<Readout>& figures = run.hovered().figures;
  for (const Readout& figure : figures) {
    if (figure.value) figure_row(figure, nullptr);
  }
  ImGui::PopStyleVar();
  if (!figures.empty() && !figures[0].value) note("The flow has no value here.");
  ImGui::End();
}

void legends(const DrawList& list, Room& room) {
  if (list.legends.empty() || room.height() < bar_height()) return;
  begin_card("legends", {room.low.x, room.high.y}, {0, 1}, {card_width(room), 0}, 0, room.height());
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
  room.take_bottom(ImGui::GetWindowHeight());
  ImGui::End();
}

void explanation(const Explanation& card) {
  paragraph(card.idea);
  heading("The formula, with your settings");
  for (const std::string& formula : card.formulas) paragraph(formula, theme::kAccent);
  heading("Try this");
  paragraph(card.to_try);
  heading("Source");
  note(card.source);
  rule();
}

}  // namespace whorl::ui
