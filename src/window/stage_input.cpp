#include "window/stage_input.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl {
namespace {

constexpr float kDegreesAcrossWindow = 220;
constexpr float kZoomPerNotch = 0.92f;

bool orbits(const App& app) { return app.editor.bound().mode().traits().is_3d; }

void set_within_range(Editor& editor, std::string_view key, double value) {
  const Param::Info& info = editor.bound().params().at(key).info();
  editor.set(key, std::clamp(std::round(value * 1000) / 1000, info.min, info.max));
}

void orbit(App& app, glm::vec2 mouse_motion) {
  const Orbit now = app.editor.bound().mode().staging.orbit;
  const glm::vec2 turn = mouse_motion * kDegreesAcrossWindow / static_cast<float>(app.screen.fit().window.height);
  // Beside an angle that has keyframes, one that has none would jump at this tick.
  const auto keyed = [&](const char* key) { return animation_of(app.editor.bound().animations(), key) != nullptr; };
  const bool yaw_keyed = keyed("camera.yaw"), pitch_keyed = keyed("camera.pitch");
  // Keyframes count whole turns. With none, the angle stays within its slider.
  const double yaw = now.yaw - turn.x;
  if (yaw_keyed || !pitch_keyed) set_within_range(app.editor, "camera.yaw", yaw_keyed ? yaw : std::remainder(yaw, 360));
  if (pitch_keyed || !yaw_keyed) set_within_range(app.editor, "camera.pitch", now.pitch + turn.y);
}

}  // namespace

void StageInput::send(App& app, bool right_click) {
  const DrawList& list = app.screen.list();
  const std::size_t views = list.views.size();
  const std::size_t view = left_down_ ? std::min(view_, views - 1) : app.screen.fit().view_at(mouse_, views);
  const glm::vec2 on_stage = app.screen.fit().on_stage(mouse_, list.views[view].camera, view, views);
  app.simulation.point({.position = glm::round(on_stage * kPointerSteps) / kPointerSteps,
                        .down = left_down_,
                        .right_click = right_click,
                        .jumps = jumped_ || view != view_});
  view_ = view;
  jumped_ = false;
}

void StageInput::move(const SDL_MouseMotionEvent& event, App& app, const Gui& gui) {
  const glm::vec2 before = std::exchange(mouse_, {event.x, event.y});
  if (right_down_ && orbits(app)) orbit(app, mouse_ - before);
  if (pinning_) app.probe_tool.pin(mouse_);
  const bool for_a_panel = app.shape_tool.move(mouse_) || (!left_down_ && (gui.covers(mouse_) || event.state != 0));
  const bool finger_lands = event.which == SDL_TOUCH_MOUSEID && !left_down_;
  if (for_a_panel || finger_lands || app.transport.paused) {
    jumped_ = true;
  } else {
    send(app);
  }
}

void StageInput::click(const SDL_MouseButtonEvent& event, App& app, const Gui& gui) {
  mouse_ = {event.x, event.y};
  const bool pressed = event.state == SDL_PRESSED;
  const glm::vec2 from_middle = glm::abs(app.screen.fit().in_picture(mouse_) - 0.5f);
  const bool beside_frame = app.screen.fit().room && std::max(from_middle.x, from_middle.y) > 0.5f;
  if (pressed && (gui.covers(mouse_) || beside_frame)) return;
  const bool left = event.button == SDL_BUTTON_LEFT;
  if (left && std::exchange(pinning_, pressed && app.probe_tool.in_hand()) && !pressed) return;
  if (left && pinning_) return app.probe_tool.pin(mouse_);
  if (left && (pressed ? app.panels_shown && app.shape_tool.press(mouse_) : app.shape_tool.release())) return;
  // Pressing on a moment that has passed plays on from there.
  const bool acts = left || (event.button == SDL_BUTTON_RIGHT && !orbits(app));
  if (pressed && acts && app.editor.branch()) app.transport.paused = false;
  if (left && pressed != left_down_) {
    if (pressed && jumped_) send(app);
    left_down_ = pressed;
    send(app);
  } else if (event.button == SDL_BUTTON_RIGHT) {
    right_down_ = pressed;
    if (pressed && !orbits(app)) send(app, true);
  }
}

void StageInput::handle(const SDL_Event& event, App& app, const Gui& gui) {
  if (!app.screen.ready()) return;
  if (event.type == SDL_MOUSEMOTION) move(event.motion, app, gui);
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) click(event.button, app, gui);
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE && !left_down_) jumped_ = true;
  if (event.type == SDL_MOUSEWHEEL && orbits(app) && !gui.covers(mouse_)) {
    const float distance = app.editor.bound().mode().staging.orbit.distance;
    set_within_range(app.editor, "camera.distance", distance * std::pow(kZoomPerNotch, event.wheel.preciseY));
  }
}

}  // namespace whorl
