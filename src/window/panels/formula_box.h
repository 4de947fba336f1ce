#pragma once

#include <map>
#include <optional>
#include <string>

#include "live/editor.h"
#include "window/panels/layout.h"

namespace whorl::ui {

/// The card in which a field is typed. Each valid formula takes effect at once. A mistake is marked in its box, and
/// the last valid one runs on.
class FormulaBox {
 public:
  /// At the bottom left of the room, from which it takes its height.
  void draw(Editor& editor, Room& room);

 private:
  struct Draft {
    std::string text;
    /// The value that it is a draft of. If that changes, as by an undo, the draft is dropped.
    std::string applied;
    std::size_t place = 0, length = 0;
    std::string cause;
  };

  void draw_kinds(Editor& editor);
  void draw_entry(Editor& editor, const std::string& key);
  void draw_sliders(Editor& editor);

  std::map<std::string, Draft> drafts_;
  /// The cause of a mistake that was marked in the last frame.
  std::string mistake_;
  /// What was typed as ψ, while the velocity is shown.
  std::string last_stream_ = "sin(x) sin(y)";
  /// Which sliders the formulas use, and the formulas.
  std::string used_, used_for_;
};

}  // namespace whorl::ui
