#pragma once

#include <optional>

#include "modes/sprite_file.h"
#include "modes/swirl/lettering.h"
#include "modes/swirl/sprites.h"

namespace whorl::swirl {

/// Turns the sprites into bubbles, letters and trails, and shows the formations' names.
class Painter {
 public:
  Painter(const SwirlParams& params, const Sprites& sprites, const Typeset& text)
      : params_(params), sprites_(sprites), text_(text) {}

  void declare(ParamTable& table) { sprite_file_.declare(table); }
  void load() { sprite_file_.load(); }
  /// Call when the text has been set anew.
  void forget_letters() { letters_.reset(); }
  /// The view's camera is set.
  void describe(View& view, bool ink);

  [[nodiscard]] float radius_of(std::size_t slot) const;
  /// A sprite leans by its spin, so that it is upright at rest.
  [[nodiscard]] float lean_of(std::size_t slot) const;

 private:
  struct Name {
    Typeset set;
    LetterAtlas atlas;
  };

  [[nodiscard]] float bulk_of(std::size_t slot) const;
  [[nodiscard]] float hue_of(std::size_t slot, glm::vec2 stage) const;
  void paint_names(View& view, bool ink);

  const SwirlParams& params_;
  const Sprites& sprites_;
  const Typeset& text_;
  SpriteFile sprite_file_;
  std::optional<LetterAtlas> letters_;
  std::vector<Name> names_;
};

}  // namespace whorl::swirl
