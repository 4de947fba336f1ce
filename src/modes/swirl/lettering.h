#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.h"

namespace whorl::swirl {

/// The width, in ems, of the box that stands for a character which the font lacks.
inline constexpr float kBoxAdvance = 0.66f;

struct Letter {
  /// A character with any combining accents that follow it.
  std::u32string characters;
  /// In ems, from the middle of the whole text.
  glm::vec2 centre{0};
};

struct Typeset {
  std::vector<Letter> letters;
  /// The height of the em, in the units of the room that it was given.
  float em = 0;
  /// The characters that the font lacks, once each. They are drawn as boxes.
  std::u32string missing;
};

/// Sets UTF-8 words in centred lines, with an em as near to `largest_em` as fits the room. Spaces are not letters.
Typeset typeset(std::string_view words, float largest_em, glm::vec2 room);

/// The pictures of some letters, for the sprite shape "letter".
class LetterAtlas {
 public:
  /// A sprite of this radius, in ems, at a letter's centre shows it at its proper size and place.
  static constexpr float kRadius = 0.8f;

  explicit LetterAtlas(std::span<const Letter> letters);

  /// Alpha is the coverage, and red and green are the slope of a bevel, about a half.
  [[nodiscard]] const std::shared_ptr<const Image>& image() const { return image_; }
  [[nodiscard]] int cells_across() const { return cells_across_; }
  [[nodiscard]] std::uint32_t cell_of(std::size_t letter) const { return cells_[letter]; }

 private:
  std::shared_ptr<const Image> image_;
  int cells_across_ = 1;
  std::vector<std::uint32_t> cells_;
};

}  // namespace whorl::swirl
