#pragma once

#include <optional>
#include <vector>

#include "live/editor.h"
#include "window/screen.h"

namespace whorl {

/// Adds and removes a scene's shapes, and lets the mouse move, size, turn and draw them. Its points are in the window.
class ShapeTool {
 public:
  /// Where a shape stands in the window.
  struct Handles {
    /// The knob turns it.
    glm::vec2 centre, knob;
    std::array<glm::vec2, 4> corners;
  };

  ShapeTool(Editor& editor, const Screen& screen) : editor_(editor), screen_(screen) {}

  /// Nothing where the scene has no place for shapes.
  [[nodiscard]] std::optional<int> count() const;
  /// Adds one with these fields, a little aside from the last, and selects it.
  void add(const std::vector<Setting>& fields);
  void remove(int shape);
  void remove_selected();
  /// Moves it to the middle of the stage.
  void centre(int shape);
  /// The same, as large as fits the stage with a margin.
  void fit(int shape);

  /// True if the press is the tool's, and the scene should not have it.
  bool press(glm::vec2 mouse);
  /// The same for the rest of that drag.
  bool move(glm::vec2 mouse);
  bool release();
  /// What Esc does. False if there was nothing to leave.
  bool leave();

  [[nodiscard]] std::optional<Handles> handles_of(int shape) const;
  [[nodiscard]] bool gripping() const { return grip_ != Grip::kNone; }
  [[nodiscard]] bool turning() const { return grip_ == Grip::kTurn; }
  [[nodiscard]] glm::vec2 mouse() const { return mouse_; }
  [[nodiscard]] const std::vector<glm::vec2>& drawn() const { return drawn_; }

  std::optional<int> selected;
  /// The next drag draws a shape.
  bool drawing = false;
  /// How near to a handle a press must be.
  float reach = 12;

 private:
  enum class Grip { kNone, kMove, kSize, kTurn, kPen };

  [[nodiscard]] glm::vec2 on_stage(glm::vec2 mouse) const { return screen_.on_stage(mouse, 0); }
  [[nodiscard]] double number(int shape, std::string_view field) const;
  [[nodiscard]] glm::vec2 centre_of(int shape) const;
  [[nodiscard]] Grip grip_at(glm::vec2 mouse);
  void set_within_range(std::string_view field, double value);
  void finish_drawing();

  Editor& editor_;
  const Screen& screen_;
  glm::vec2 mouse_{-1e6f};
  Grip grip_ = Grip::kNone;
  /// As they were at the press: the mouse from the shape's centre, on the stage, and the shape's size and angle.
  /// A turn moves the arm and the angle on with the mouse, so that whole turns add up.
  glm::vec2 arm_{0};
  double size_ = 0, angle_ = 0;
  std::vector<glm::vec2> drawn_;
};

}  // namespace whorl
