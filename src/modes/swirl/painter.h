#pragma once

#include <optional>

#include "materials/shape_painter.h"
#include "modes/swirl/letter_atlas.h"
#include "modes/swirl/state.h"

namespace whorl::swirl {

/// Turns the sprites into bubbles, letters and trails, and shows the formations' names.
class Painter {
 public:
  Painter(const Params& params, const State& state, const Staging& staging)
      : params_(params), state_(state), sprites_(state.sprites), text_(state.text), staging_(staging) {}

  void paint(DrawList& list);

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
  void paint_bubbles(View& view, bool ink);
  void paint_sources(View& view);
  void paint_names(View& view, bool ink);

  const Params& params_;
  const State& state_;
  const Sprites& sprites_;
  const Typeset& text_;
  const Staging& staging_;
  /// The atlas, and the letters that it was drawn for.
  std::optional<LetterAtlas> letters_;
  std::vector<Letter> lettered_;
  std::vector<Name> names_;
  ShapePainter shapes_;
};

}  // namespace whorl::swirl
