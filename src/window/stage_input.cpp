#include "window/stage_input.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "flows/graph_view.h"

namespace whorl {
namespace {

constexpr float kDegreesAcrossWindow = 220;
constexpr float kZoomPerNotch = 0.92f;
constexpr double kGraphZoomPerNotch = 1.15;
/// In the window's pixels.
constexpr float kLeastPan = 3;
/// A finger that has moved less than this, in the window's units, may yet be joined by a second.
constexpr float kStillFinger = 10;
/// Turns of the wheel that are further apart than this are undone one by one.
constexpr Uint32 kMillisecondsBetweenTurns = 700;

void set_within_range(Editor& editor, std::string_view key, double value) {
  const Param::Info& info = editor.bound().params().at(key).info();
  editor.set(key, std::clamp(std::round(value * 1000) / 1000, info.min, info.max));
}

}  // namespace

void StageInput::orbit(glm::vec2 mouse_motion) {
  const Orbit now = run_.bound().mode().staging.orbit;
  const glm::vec2 turn = mouse_motion * kDegreesAcrossWindow / static_cast<float>(screen_.fit().window.height);
  // If only one angle has keyframes, the other is left alone: it would jump at this tick.
  const auto keyed = [&](const char* key) { return animation_of(run_.bound().animations(), key) != nullptr; };
  const bool yaw_keyed = keyed("camera.yaw"), pitch_keyed = keyed("camera.pitch");
  // Keyframes count whole turns. With none, the angle stays within its slider.
  const double yaw = now.yaw - turn.x;
  if (yaw_keyed || !pitch_keyed) set_within_range(run_, "camera.yaw", yaw_keyed ? yaw : std::remainder(yaw, 360));
  if (pitch_keyed || !yaw_keyed) set_within_range(run_, "camera.pitch", now.pitch + turn.y);
}

std::optional<glm::dvec2> StageInput::graph_point() const {
  const std::optional<Graph> graph = is_3d() ? std::nullopt : run_.bound().mode().graph();
  if (!graph) return std::nullopt;
  return graph->own_point({screen_.on_stage(mouse_, screen_.view_at(mouse_)), 0});
}

void StageInput::move_graph(glm::dvec2 held, std::size_t view, double zoom) {
  const glm::vec2 stage = run_.bound().mode().staging.stage;
  run_.set(view_holding(run_.bound().params(), stage, held, screen_.on_stage(mouse_, view), zoom));
}

bool StageInput::is_on_picture(glm::vec2 place) const {
  const glm::vec2 from_middle = glm::abs(screen_.fit().in_picture(place) - 0.5f);
  const bool beside_frame = screen_.fit().room && std::max(from_middle.x, from_middle.y) > 0.5f;
  return !beside_frame && !gui_.covers(place);
}

glm::vec2 StageInput::on_stage(glm::vec2 place, std::size_t view) const {
  return glm::round(screen_.on_stage(place, view) * kPointerSteps) / kPointerSteps;
}

void StageInput::send_mouse(bool right_click) {
  const std::size_t view = left_down_ ? view_ : screen_.view_at(mouse_);
  run_.point({.position = on_stage(mouse_, view),
              .down = left_down_,
              .right_click = right_click,
              .jumps = jumped_ || view != view_});
  view_ = view;
  jumped_ = false;
}

void StageInput::play_on_from_the_past() {
  if (run_.erase_future()) run_.transport.paused = false;
}

void StageInput::set_left_button(bool down) {
  if (down == left_down_) return;
  if (down) play_on_from_the_past();
  if (down && jumped_) send_mouse();
  left_down_ = down;
  send_mouse();
}

void StageInput::press_where_landed() {
  const glm::vec2 now = std::exchange(mouse_, std::exchange(landed_, std::nullopt).value());
  set_left_button(true);
  mouse_ = now;
}

// A key that has keyframes follows those, and not the fingers.
void StageInput::pinch(std::size_t finger, glm::vec2 place) {
  std::array<Pointer, 2> pair;
  for (std::size_t i = 0; i < 2; ++i)
    pair[i].position = pair[i].previous = screen_.on_stage(pinch_.value().places[i], 0);
  pair[finger].position = screen_.on_stage(place, 0);
  pinch_.value().places[finger] = place;
  for (const Setting& setting : pinched_camera(run_.bound(), pair[0], pair[1])) {
    if (!animation_of(run_.bound().animations(), setting.key)) run_.set(setting.key, setting.value);
  }
}

void StageInput::touch_in_3d(const SDL_TouchFingerEvent& event, glm::vec2 place) {
  if (event.type == SDL_FINGERDOWN && !pinch_ && (landed_ || left_down_)) {
    landed_.reset();
    set_left_button(false);
    pinch_ = {event.fingerId, {mouse_, place}};
  } else if (pinch_ && pinch_->second == event.fingerId) {
    event.type == SDL_FINGERUP ? pinch_.reset() : pinch(1, place);
  }
}

void StageInput::move(const SDL_MouseMotionEvent& event) {
  const glm::vec2 before = std::exchange(mouse_, {event.x, event.y});
  if (right_down_ && is_3d()) orbit(mouse_ - before);
  if (pan_ && graph_point()) {
    pan_->begun = pan_->begun || glm::distance(mouse_, pan_->pressed_at) >= kLeastPan;
    if (pan_->begun) move_graph(pan_->held, pan_->view);
  }
  if (pinning_) probe_tool_.pin(mouse_);
  if (pinch_) return pinch(0, mouse_);
  if (landed_ && glm::distance(*landed_, mouse_) < kStillFinger) return;
  if (landed_) press_where_landed();
  const bool for_a_panel = shape_tool_.move(mouse_) || (!left_down_ && (gui_.covers(mouse_) || event.state != 0));
  const bool finger_lands = event.which == SDL_TOUCH_MOUSEID && !left_down_;
  if (for_a_panel || finger_lands || run_.transport.paused) {
    jumped_ = true;
  } else {
    send_mouse();
  }
}

void StageInput::click(const SDL_MouseButtonEvent& event, PanelState panels) {
  mouse_ = {event.x, event.y};
  const bool pressed = event.state == SDL_PRESSED;
  next_finger_is_mouse_ = pressed && event.which == SDL_TOUCH_MOUSEID;
  if (pressed && (!is_on_picture(mouse_) || panels.takes_press)) return;
  const bool left = event.button == SDL_BUTTON_LEFT;
  if (left && std::exchange(pinning_, pressed && probe_tool_.in_hand()) && !pressed) return;
  if (left && pinning_) return probe_tool_.pin(mouse_);
  if (left && (pressed ? panels.shows_handles && shape_tool_.press(mouse_) : shape_tool_.release())) return;
  if (event.button == SDL_BUTTON_RIGHT && (pressed ? graph_point().has_value() : pan_.has_value())) {
    pan_ = pressed ? std::optional(Pan{graph_point().value(), mouse_, screen_.view_at(mouse_)}) : std::nullopt;
    return;
  }
  if (next_finger_is_mouse_ && (is_3d() || panels.takes_tap)) {
    landed_ = mouse_;
    drops_tap_ = panels.takes_tap;
  } else if (left) {
    pinch_.reset();
    if (drops_tap_) landed_.reset();
    if (landed_) press_where_landed();
    set_left_button(pressed);
  } else if (event.button == SDL_BUTTON_RIGHT) {
    right_down_ = pressed;
    const Param* stones = run_.bound().params().find("obstacles.count");
    if (pressed && !is_3d() && stones != nullptr && stones->shown()) {
      play_on_from_the_past();
      send_mouse(true);
    }
  }
}

void StageInput::touch(const SDL_TouchFingerEvent& event) {
  const bool lands = event.type == SDL_FINGERDOWN, lifts = event.type == SDL_FINGERUP;
  // A laptop's touchpad reports fingers too, but they are not on the picture.
  if (SDL_GetTouchDeviceType(event.touchId) > SDL_TOUCH_DEVICE_DIRECT) return;
  const Size window = screen_.fit().window;
  const glm::vec2 place(event.x * static_cast<float>(window.width), event.y * static_cast<float>(window.height));
  if (lands && (std::exchange(next_finger_is_mouse_, false) || !is_on_picture(place) || probe_tool_.in_hand())) return;
  if (is_3d()) touch_in_3d(event, place);
  if (is_3d() && lands) return;
  const auto finger = std::ranges::find_if(fingers_, [&](const std::optional<Finger>& one) {
    return lands ? !one : one && one->device == event.touchId && one->id == event.fingerId;
  });
  if (finger == fingers_.end()) return;
  if (run_.transport.paused && !lands && !lifts) {
    (*finger)->jumped = true;
    return;
  }
  if (lands) {
    *finger = {event.touchId, event.fingerId, screen_.view_at(place)};
    play_on_from_the_past();
  }
  run_.point({.position = on_stage(place, (*finger)->view),
              .down = !lifts,
              .jumps = std::exchange((*finger)->jumped, false),
              .pointer = 1 + static_cast<int>(finger - fingers_.begin())});
  if (lifts) finger->reset();
}

void StageInput::handle(const SDL_Event& event, PanelState panels) {
  if (!screen_.ready()) return;
  if (event.type == SDL_MOUSEMOTION) move(event.motion);
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) click(event.button, panels);
  if (event.type == SDL_FINGERDOWN || event.type == SDL_FINGERMOTION || event.type == SDL_FINGERUP)
    touch(event.tfinger);
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE && !left_down_) jumped_ = true;
  if (event.type == SDL_MOUSEWHEEL &&
      event.wheel.timestamp - std::exchange(last_wheel_, event.wheel.timestamp) > kMillisecondsBetweenTurns)
    run_.end_gesture();
  if (event.type == SDL_MOUSEWHEEL && is_3d() && !gui_.covers(mouse_)) {
    const float distance = run_.bound().mode().staging.orbit.distance;
    set_within_range(run_, "camera.distance", distance * std::pow(kZoomPerNotch, event.wheel.preciseY));
  }
  if (event.type == SDL_MOUSEWHEEL && event.wheel.preciseY != 0 && is_on_picture(mouse_)) {
    if (const std::optional<glm::dvec2> held = graph_point())
      move_graph(*held, screen_.view_at(mouse_), std::pow(kGraphZoomPerNotch, event.wheel.preciseY));
  }
}

}  // namespace whorl
