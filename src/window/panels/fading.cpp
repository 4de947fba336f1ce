#include "window/panels/fading.h"

#include <algorithm>
#include <cmath>

#include "window/panels/touch.h"

namespace whorl::ui {
namespace {

constexpr float kWaitSeconds = 3, kFadeOutSeconds = 0.25f, kFadeInSeconds = 0.12f;
/// However slow the frames are, a bar takes three to come back, so a click that comes with the movement misses it.
constexpr float kLargestStep = 0.34f;
/// In units of the layout.
constexpr float kShortestDrag = 60, kShortestHover = 1200;

}  // namespace

void Fading::wake() {
  opacity_ = 1;
  wait_ = kWaitSeconds;
}

void Fading::advance(const Room& middle, bool needed, bool hovers) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool on_card =
      ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem |
                             ImGuiHoveredFlags_AllowWhenBlockedByPopup);
  const bool down = ImGui::IsAnyMouseDown();
  const float moved = std::hypot(io.MouseDelta.x, io.MouseDelta.y);
  if (ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(1)) {
    pressed_picture_ = !on_card;
    dragged_ = 0;
  } else if (down) {
    dragged_ += moved;
  }
  const bool on_picture = down && pressed_picture_, drags = dragged_ > px(kTapReach);
  hovered_ = hovers && !stirs_ ? hovered_ + (on_card ? 0 : moved) : 0;
  stirs_ = (on_picture && ImGui::IsMouseDown(0) && dragged_ > px(kShortestDrag)) || hovered_ > px(kShortestHover);
  has_stirred_ = has_stirred_ || stirs_;

  middle_ = middle;
  const bool at_edge = ImGui::IsMousePosValid() && is_at_edge(io.MousePos);
  tapped_edge_ = by_finger() && ImGui::IsMouseReleased(0) && pressed_picture_ && !drags && at_edge;
  // A finger that has lifted leaves the pointer where it was, which is no sign of interest.
  const bool pointed_at = !on_picture && (by_finger() ? down : down || on_card || (at_edge && moved > 0));
  wait_ -= io.DeltaTime;
  if (on_picture && drags) wait_ = 0;
  if (needed || !has_stirred_ || pointed_at || tapped_edge_) wait_ = kWaitSeconds;

  if (wait_ <= 0) {
    opacity_ = std::max(opacity_ - io.DeltaTime / kFadeOutSeconds, 0.0f);
  } else if (needed || !on_picture) {
    opacity_ = std::min(opacity_ + std::min(io.DeltaTime / kFadeInSeconds, kLargestStep), 1.0f);
  }
}

}  // namespace whorl::ui
