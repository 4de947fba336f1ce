#include "window/panels/layout.h"

#include <algorithm>
#include <cmath>

#include "window/panels/touch.h"

namespace whorl::ui {
namespace {

// In units of the layout.
constexpr float kNarrowestWide = 720, kCardWidth = 312, kPanelPadding = 12, kLowestSheet = 330;
constexpr float kNarrowestTimeline = 348, kTimelinePadding = 3;
/// The share of a narrow window's height that stays above the sheet.
constexpr float kAboveSheet = 0.44f;

}  // namespace

Room Room::take_top(float strip) {
  const Room taken{low, {high.x, low.y + strip}};
  low.y += strip + gap();
  return taken;
}

Room Room::take_bottom(float strip) {
  const Room taken{{low.x, high.y - strip}, high};
  high.y -= strip + gap();
  return taken;
}

bool narrow() { return ImGui::GetIO().DisplaySize.x < px(kNarrowestWide); }
float margin() { return px(narrow() ? 6 : kPanelPadding); }
float gap() { return px(narrow() ? 6 : 8); }
float bar_height() { return sized_for_touch() ? target_size() + 2 * px(2) : px(40); }
float card_width(const Room& room) { return narrow() ? room.width() : std::min(room.width(), px(kCardWidth)); }

Layout::Layout(Wanted wanted) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float padding = px(kPanelPadding), bar = bar_height();
  stage = {{0, 0}, window};
  free = {{margin(), margin()}, {window.x - margin(), window.y - margin()}};
  if (narrow()) {
    buttons = free.take_bottom(bar);
    if (wanted.panel) {
      const float top = std::max(std::min(std::round(kAboveSheet * window.y), window.y - px(kLowestSheet)), 0.0f);
      panel = {{0, top}, window};
      contents = {{padding, top + px(2)}, {window.x - padding, free.high.y}};
      stage.high.y = top;
      free.high.y = top - gap();
    }
    if (!wanted.composing && free.height() >= bar) modes = free.take_top(bar);
  } else {
    const Room top = free.take_top(bar);
    buttons = {{top.high.x - px(kCardWidth), top.low.y}, top.high};
    modes = {top.low, {buttons.low.x - padding - margin(), top.high.y}};
    if (wanted.panel) {
      panel = {{buttons.low.x - padding, 0}, window};
      contents = {{buttons.low.x, free.low.y}, {buttons.high.x, window.y}};
      stage.high.x = panel->low.x;
      free.high.x = stage.high.x - margin();
    }
  }

  const float row = wanted.timeline.value_or(0) + 2 * px(kTimelinePadding);
  if (wanted.timeline && free.width() >= px(kNarrowestTimeline) && free.height() >= row)
    timeline = free.take_bottom(row);
  if (wanted.composing && free.height() > bar) {
    stage = free;
  } else if (narrow() && wanted.panel && free.height() > bar) {
    stage = {{0, free.low.y}, {window.x, free.high.y}};
  }
  if (wanted.composing || (narrow() && wanted.panel) || free.height() < bar) return;
  if (narrow() && wanted.sliders && !timeline && free.height() >= 6 * bar) sliders = free.take_bottom(bar);
  dock = free.take_bottom(bar);
}

}  // namespace whorl::ui
