#pragma once

#include <optional>
#include <string>
#include <vector>

#include <array>
#include "live/live_run.h"
#include "window/screen.h"

namespace whorl::ui {

/// The present mode's presets, as thumbnails to click.
class PresetGrid {
 public:
  /// The user's own are read again whenever `revision` changes.
  void draw(Editor& editor, int revision);
  /// Lets go of the thumbnails' textures. The next frame makes them again.
  void drop_graphics() { *this = {}; }

 private:
  struct Tile {
    std::string name, label, about;
    std::optional<gl::Texture> thumbnail;
    /// The textbook fields share one tile until a formula is in use.
    bool textbook = false;
  };

  void load(const std::string& mode);
  static bool draw_tile(const Tile& tile, float width, bool chosen, bool folded);

  std::string mode_;
  int revision_ = 0;
  std::vector<Tile> tiles_;
};

/// "Save as preset", and for one of the user's own, "Rename" and "Remove". Each unfolds in place to ask its question.
class OwnPresetPanel {
 public:
  void draw(LiveRun& run, Screen& screen);
  /// False if it was asking none.
  bool drop_question() { return std::exchange(asking_, Asking::kNothing) != Asking::kNothing; }
  /// It changes whenever the presets do.
  [[nodiscard]] int revision() const { return revision_; }

 private:
  enum class Asking { kNothing, kSave, kRename, kRemove };

  void ask(Asking question, const std::string& name);
  void draw_question(LiveRun& run, Screen& screen);
  void answer(LiveRun& run, Screen& screen);

  Asking asking_ = Asking::kNothing;
  /// The preset whose tile was lit in the last frame, and whether it is the user's own.
  std::string lit_;
  bool own_ = false;
  std::array<char, 200> typed_{};
  bool wants_focus_ = false;
  /// The user has been told that this one would be replaced.
  std::string warned_, problem_;
  int revision_ = 0;
};

}  // namespace whorl::ui
