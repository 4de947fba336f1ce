#pragma once

#include <array>
#include <string>

#include "window/keys.h"
#include "window/panels/controls.h"

namespace whorl::ui {

/// What Ctrl+F opens: a box to type in, and under it every control that has those words in its name, key or help.
class Finder {
 public:
  void open();
  void close() { open_ = false; }
  [[nodiscard]] bool is_open() const { return open_; }
  void draw(Editor& editor, Commands& commands, const ChooseFile& choose_file);

 private:
  [[nodiscard]] bool matches(const std::string& text) const;
  /// These return how many they found.
  int draw_parameters(Editor& editor, const ChooseFile& choose_file) const;
  int draw_commands(Commands& commands) const;

  bool open_ = false, wants_focus_ = false;
  std::array<char, 100> typed_{};
};

}  // namespace whorl::ui
