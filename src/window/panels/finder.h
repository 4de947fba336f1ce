#pragma once

#include <array>
#include <string>

#include "window/keys.h"
#include "window/panels/controls.h"

namespace whorl::ui {

/// What Ctrl+F opens: a box to type in, and under it every control that has those words in its name, key or help.
class Finder {
 public:
  void take_keyboard() { wants_focus_ = true; }
  /// False once Esc has left its box.
  bool draw(Editor& editor, Commands& commands, const ChooseFile& choose_file);

 private:
  [[nodiscard]] bool matches(const std::string& text) const;
  /// These return how many they found.
  int draw_parameters(Editor& editor, const ChooseFile& choose_file) const;
  int draw_commands(Commands& commands) const;

  bool wants_focus_ = false;
  std::array<char, 100> typed_{};
};

}  // namespace whorl::ui
