// The buttons' icons, drawn with lines so that they are crisp at any scale.
#include <initializer_list>

#include "core/units.h"
#include "window/panels/widgets.h"

namespace whorl::ui {
namespace {

/// Draws in units of the design, from an icon's centre.
struct Pen {
  ImVec2 centre;
  ImU32 colour;
  float unit = px(16) / 16;
  ImDrawList& draw = *ImGui::GetWindowDrawList();

  [[nodiscard]] ImVec2 at(ImVec2 point) const { return {centre.x + point.x * unit, centre.y + point.y * unit}; }
  void trace(std::initializer_list<ImVec2> points) const {
    for (const ImVec2 point : points) draw.PathLineTo(at(point));
  }
  void line(std::initializer_list<ImVec2> points) const {
    trace(points);
    draw.PathStroke(colour, 0, 1.5f * unit);
  }
  void shape(std::initializer_list<ImVec2> points) const {
    trace(points);
    draw.PathFillConvex(colour);
  }
  void arc(ImVec2 middle, float radius, float from_turn = 0, float to_turn = 1) const {
    draw.PathArcTo(at(middle), radius * unit, from_turn * kTau, to_turn * kTau, 20);
    draw.PathStroke(colour, 0, 1.5f * unit);
  }
  void dot(ImVec2 middle, float radius) const { draw.AddCircleFilled(at(middle), radius * unit, colour, 16); }
  void block(ImVec2 low, ImVec2 high) const { draw.AddRectFilled(at(low), at(high), colour, unit); }
};

}  // namespace

void draw_icon(Icon icon, ImVec2 centre, ImU32 colour) {
  const Pen pen{centre, colour};
  switch (icon) {
    case Icon::kPause: pen.block({-5, -6}, {-2, 6}); return pen.block({2, -6}, {5, 6});
    case Icon::kPlay: return pen.shape({{-4, -6}, {6, 0}, {-4, 6}});
    case Icon::kUndo:
      pen.arc({2, 1.5f}, 4, -0.25f, 0.25f);
      pen.line({{2, -2.5f}, {-5, -2.5f}});
      pen.line({{2, 5.5f}, {-2, 5.5f}});
      return pen.line({{-2.5f, -6}, {-6, -2.5f}, {-2.5f, 1}});
    case Icon::kRecord: pen.arc({0, 0}, 7); return pen.dot({0, 0}, 4);
    case Icon::kRemove:
      for (const float x : {-4.0f, 4.0f}) pen.line({{x, -4}, {-x, 4}});
      return;
    case Icon::kUp: return pen.line({{-5, 3}, {0, -2}, {5, 3}});
    case Icon::kKeyframe:
      pen.trace({{0, -4.5f}, {4.5f, 0}, {0, 4.5f}, {-4.5f, 0}});
      return pen.draw.PathStroke(colour, ImDrawFlags_Closed, 1.2f * pen.unit);
    case Icon::kSound:
      pen.block({-5, -2}, {-3, 2});
      pen.block({-1, -5.5f}, {1, 5.5f});
      return pen.block({3, -3.5f}, {5, 3.5f});
    case Icon::kKeyframeHere: return pen.shape({{0, -5.5f}, {5.5f, 0}, {0, 5.5f}, {-5.5f, 0}});
  }
}

}  // namespace whorl::ui
