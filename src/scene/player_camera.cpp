// What moves a Player's camera, and the camera through which its pointers are aimed.
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "scene/player.h"

namespace whorl {
namespace {

/// The first two fingers that are dragging move the camera. A key that has keyframes follows those instead.
void move_camera(const Pointers& pointers, BoundMode& bound) {
  const auto drags = [](const Pointer& pointer) { return pointer.down && pointer.was_down; };
  if (std::ranges::count_if(pointers, drags) < 2) return;
  const auto first = std::ranges::find_if(pointers, drags), second = std::find_if(first + 1, pointers.end(), drags);
  for (const Setting& setting : pinched_camera(bound, *first, *second)) {
    if (!animation_of(bound.animations(), setting.key)) bound.params().set(setting.key, setting.value);
  }
}

}  // namespace

std::vector<Setting> pinched_camera(const BoundMode& bound, const Pointer& first, const Pointer& second) {
  // As for a right drag on a 16:9 stage. Measuring in shares of the stage gives a restaged take the same views.
  constexpr glm::vec2 kDegreesAcrossStage(220.0f * 16 / 9, 220);
  static constexpr float kLeastSpan = 1;
  const auto span = [](glm::vec2 a, glm::vec2 b) { return std::max(glm::distance(a, b), kLeastSpan); };
  const auto within_range = [&](const char* key, double value) {
    const Param::Info& info = bound.params().at(key).info();
    return Setting{key, std::clamp(value, info.min, info.max)};
  };
  const Staging& staging = bound.mode().staging;
  const glm::vec2 turn = (first.motion() + second.motion()) / 2.0f / staging.stage * kDegreesAcrossStage;
  const float zoom = span(first.previous, second.previous) / span(first.position, second.position);
  return {within_range("camera.yaw", std::remainder(staging.orbit.yaw - turn.x, 360)),
          within_range("camera.pitch", staging.orbit.pitch + turn.y),
          within_range("camera.distance", staging.orbit.distance * zoom)};
}

bool Player::animate_and_pinch() {
  at_.eye_motion = glm::vec3(0);
  const bool pinches = std::ranges::count(at_.pointers, true, &Pointer::down) > 1 || (at_.pinching && pressed());
  at_.pinching = false;
  if (bound_.animations().empty() && !pinches) return false;
  const glm::vec3 eye = mode().camera(at_.tick).eye;
  const bool changed =
      animate(bound_.animations(), seconds_at(at_.tick + 1), bound_.params(), segment_.sound.at(at_.tick + 1));
  at_.pinching = pinches && mode().traits().is_3d;
  if (at_.pinching) move_camera(at_.pointers, bound_);
  at_.eye_motion = mode().camera(at_.tick).eye - eye;
  return changed;
}

void Player::through_aim(std::span<const ChangeEvent> aim, FunctionRef<void()> action) {
  ParamTable& params = bound_.params();
  std::vector<Setting> of_picture;
  for (const ChangeEvent& row : aim) of_picture.push_back({row.setting.key, params.at(row.setting.key).get()});
  for (const ChangeEvent& row : aim) params.set(row.setting.key, row.setting.value);
  action();
  for (const Setting& setting : of_picture) params.set(setting.key, setting.value);
}

void Player::fix_aims(Segment& segment, std::int64_t end) {
  if (!segment.pointer.empty()) end = std::max(end, segment.pointer.back().tick);
  if (!segment.changes.empty()) end = std::max(end, segment.changes.back().tick);
  end = segment.aims.empty() ? end + 1 : segment.aims.front().tick;
  const auto pins = [](const Setting& setting) { return setting == Setting{"probe.pinned", true}; };
  const bool needs_aims =
      std::ranges::any_of(segment.pointer.begin(), first_after(segment.pointer, end), &PointerEvent::down) ||
      std::ranges::any_of(segment.changes.begin(), first_after(segment.changes, end - 1), pins,
                          &ChangeEvent::setting) ||
      std::ranges::any_of(segment.scene.settings, pins);
  if (end == 0 || !needs_aims) return;
  Player dry(segment, Unsimulated());
  if (!dry.mode().traits().is_3d) return;
  ParamTable& params = dry.bound_.params();
  animate(dry.bound_.animations(), 0, params);
  dry.move_pointers(0);
  ProbeParams probe;
  for (Playhead& at = dry.at_; at.tick < end; ++at.tick) {
    for (; at.next_change < segment.changes.size() && segment.changes[at.next_change].tick <= at.tick; ++at.next_change)
      params.set(segment.changes[at.next_change].setting.key, segment.changes[at.next_change].setting.value);
    if (std::exchange(probe, dry.mode().staging.probe) != dry.mode().staging.probe)
      add_aim(segment, at.tick, params, true);
    const bool was_pressed = at.tick > 0 && std::ranges::any_of(at.pointers, &Pointer::down);
    dry.move_pointers(at.tick + 1);
    dry.animate_and_pinch();
    if (dry.pressed()) add_aim(segment, at.tick, params, !was_pressed);
  }
}

}  // namespace whorl
