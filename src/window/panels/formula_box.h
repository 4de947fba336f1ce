#pragma once

#include <map>
#include <optional>
#include <string>

#include "live/editor.h"

namespace whorl::ui {

/// The card in which a field is typed. Each valid formula takes effect at once. A mistake is marked in its box, and
/// the last valid one runs on.
class FormulaBox {
 public:
  /// With its bottom left corner here. Returns the height that it took.
  float draw(Editor& editor, float left, float bottom);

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
