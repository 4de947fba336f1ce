#pragma once

#include <SDL_events.h>

#include "window/gui.h"
#include "window/probe_tool.h"
#include "window/shape_tool.h"

namespace whorl {

/// What the mouse and fingers do in the picture: they are the scene's pointers, and the mouse orbits a 3D camera, or
/// zooms and pans a flat formula. SDL passes the first finger on as the mouse, which is pointer 0.
class StageInput {
 public:
  StageInput(LiveRun& run, const Screen& screen, ShapeTool& shape_tool, ProbeTool& probe_tool, const Gui& gui)
      : run_(run), screen_(screen), shape_tool_(shape_tool), probe_tool_(probe_tool), gui_(gui) {}

  /// What the panels make of a press.
  struct PanelState {
    /// A shape can be taken hold of only while its handles show.
    bool shows_handles = true;
    /// It closes a card; or, if it turns out to be a finger's tap, it brings the bars back. It then does nothing else.
    bool takes_press = false, takes_tap = false;
  };
  void handle(const SDL_Event& event, PanelState panels);

 private:
  struct Finger {
    SDL_TouchID device;
    SDL_FingerID id;
    std::size_t view;
    /// Its next sample is a jump, since it has just landed, or has moved during a pause.
    bool jumped = true;
  };

  /// The right button's hold on a formula.
  struct Pan {
    glm::dvec2 held;
    glm::vec2 pressed_at;
    std::size_t view;
    /// The mouse has moved enough that it is no mere click.
    bool begun = false;
  };
  struct Pinch {
    SDL_FingerID second;
    std::array<glm::vec2, 2> places;
  };

  void move(const SDL_MouseMotionEvent& event);
  void click(const SDL_MouseButtonEvent& event, PanelState panels);
  void touch(const SDL_TouchFingerEvent& event);
  void touch_in_3d(const SDL_TouchFingerEvent& event, glm::vec2 place);
  void pinch(std::size_t finger, glm::vec2 place);
  void play_on_from_the_past();
  void set_left_button(bool down);
  void press_where_landed();
  void orbit(glm::vec2 mouse_motion);
  /// The formula's own point under the mouse, if a flat one is shown.
  [[nodiscard]] std::optional<glm::dvec2> graph_point() const;
  void move_graph(glm::dvec2 held, std::size_t view, double zoom = 1);
  void send_mouse(bool right_click = false);
  [[nodiscard]] bool is_3d() const { return run_.bound().mode().traits().is_3d; }
  [[nodiscard]] bool is_on_picture(glm::vec2 place) const;
  [[nodiscard]] glm::vec2 on_stage(glm::vec2 place, std::size_t view) const;

  LiveRun& run_;
  const Screen& screen_;
  ShapeTool& shape_tool_;
  ProbeTool& probe_tool_;
  const Gui& gui_;

  glm::vec2 mouse_{0};
  /// A drag stays with the view in which it began.
  std::size_t view_ = 0;
  bool left_down_ = false, right_down_ = false;
  std::optional<Pan> pan_;
  /// The mouse moved without the scene being told, as over a panel, so its next sample is a jump.
  bool jumped_ = true;
  /// The left button is holding the probe.
  bool pinning_ = false;
  /// SDL presses the mouse's button just before it reports the finger that the mouse stands for.
  bool next_finger_is_mouse_ = false;
  /// In 3D a finger presses only once it has moved or lifted, so that a pinch does not stir, or erase what follows.
  std::optional<glm::vec2> landed_;
  bool drops_tap_ = false;
  std::optional<Pinch> pinch_;
  Uint32 last_wheel_ = 0;
  /// Pointers 1 and up.
  std::array<std::optional<Finger>, kMostPointers - 1> fingers_;
};

}  // namespace whorl
