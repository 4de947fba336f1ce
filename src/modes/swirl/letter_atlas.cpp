#include <algorithm>
#include <cmath>

#include "core/marks.h"
#include "formats/lettering.h"
#include "modes/swirl/letter_atlas.h"

namespace whorl::swirl {
namespace {

constexpr int kLargestCell = 256;
constexpr int kLargestAtlas = 2048;
/// From a letter's centre down to its baseline, in ems: half the height of a capital.
constexpr float kBaseline = 0.36f;

/// One letter's coverage, 0 to 1.
class Canvas {
 public:
  explicit Canvas(int side) : side_(side), values_(static_cast<std::size_t>(side) * side) {}

  [[nodiscard]] float at(int x, int y) const { return holds(x, y) ? values_[y * side_ + x] : 0; }

  void draw(const Glyph& glyph, int left, int top) {
    for (int y = 0; y < glyph.size.height; ++y) {
      for (int x = 0; x < glyph.size.width; ++x) {
        if (!holds(left + x, top + y)) continue;
        float& value = values_[(top + y) * side_ + left + x];
        value = std::max(value, static_cast<float>(glyph.coverage[y * glyph.size.width + x]) / 255);
      }
    }
  }

  /// A box filter along the rows and then the columns.
  [[nodiscard]] Canvas blurred(int radius) const { return smeared_and_turned(radius).smeared_and_turned(radius); }

 private:
  [[nodiscard]] bool holds(int x, int y) const { return std::min(x, y) >= 0 && std::max(x, y) < side_; }

  [[nodiscard]] Canvas smeared_and_turned(int radius) const {
    Canvas result(side_);
    for (int y = 0; y < side_; ++y) {
      float sum = 0;
      for (int x = -radius; x < side_; ++x) {
        sum += at(x + radius, y) - at(x - radius - 1, y);
        if (x >= 0) result.values_[x * side_ + y] = sum / static_cast<float>(2 * radius + 1);
      }
    }
    return result;
  }

  int side_;
  std::vector<float> values_;
};

int pixels(float length) { return static_cast<int>(std::lround(length)); }

Glyph hollow_box(float em) {
  Glyph box{.size = {pixels(0.5f * em), pixels(2 * kBaseline * em)}, .left = pixels((kBoxAdvance - 0.5f) / 2 * em)};
  box.top = -box.size.height;
  for (int y = 0; y < box.size.height; ++y) {
    for (int x = 0; x < box.size.width; ++x) {
      const int inset = std::min({x, y, box.size.width - 1 - x, box.size.height - 1 - y});
      box.coverage.push_back(inset < pixels(0.07f * em) ? 255 : 0);
    }
  }
  return box;
}

/// The font's own anchors for accents are out of reach, so each is centred, and those above are stacked.
Canvas draw_letter(const std::u32string& characters, int side) {
  const Font font = Font::semibold();
  const float em = static_cast<float>(side) / (2 * LetterAtlas::kRadius);
  const bool known = std::ranges::all_of(characters, [&](char32_t c) { return font.has(c); });
  std::vector<Glyph> accents;
  for (std::size_t i = 1; known && i < characters.size(); ++i) accents.push_back(font.glyph(characters[i], em));
  const auto above = [&](const Glyph& accent) { return accent.top + accent.size.height < -pixels(kBaseline * em); };
  const char32_t base = characters[0] == U'i' && std::ranges::any_of(accents, above) ? U'ı' : characters[0];

  const Glyph glyph = known ? font.glyph(base, em) : hollow_box(em);
  const int left = (side - pixels(known ? font.advance(base, 0, em) : kBoxAdvance * em)) / 2 + glyph.left;
  const int baseline = side / 2 + pixels(kBaseline * em);
  Canvas canvas(side);
  canvas.draw(glyph, left, baseline + glyph.top);
  int ceiling = glyph.top;
  for (const Glyph& accent : accents) {
    if (above(accent)) ceiling -= accent.size.height + pixels(0.06f * em);
    canvas.draw(accent, left + (glyph.size.width - accent.size.width) / 2,
                baseline + (above(accent) ? ceiling : accent.top));
  }
  return canvas;
}

Canvas draw_installed_letter(const std::u32string& characters, int side) {
  const float em = static_cast<float>(side) / (2 * LetterAtlas::kRadius);
  const float fitted = em * kWidestLetter / std::max(shape_letter(characters, 0).advance, kWidestLetter);
  const ShapedLetter letter = shape_letter(characters, fitted);
  Canvas canvas(side);
  canvas.draw(letter.glyph, (side - pixels(letter.advance * fitted)) / 2 + letter.glyph.left,
              side / 2 + pixels(kBaseline * em) + letter.glyph.top);
  return canvas;
}

void paint_cell(const Letter& letter, int side, int left, int top, Image& atlas) {
  const Canvas sharp = (letter.installed ? draw_installed_letter : draw_letter)(letter.characters, side);
  // A little blur lets the shader find a smooth edge at any size.
  const Canvas edge = sharp.blurred(1);
  const int bevel = std::max(1, side / 64);
  const Canvas dome = sharp.blurred(bevel).blurred(bevel);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      std::uint8_t* pixel = atlas.pixel(left + x, top + y);
      const auto byte = [](float share) { return static_cast<std::uint8_t>(to_byte(share)); };
      const auto steepness = static_cast<float>(2 * bevel + 1) / 4;
      pixel[0] = byte(0.5f + steepness * (dome.at(x - 1, y) - dome.at(x + 1, y)));
      pixel[1] = byte(0.5f + steepness * (dome.at(x, y - 1) - dome.at(x, y + 1)));
      pixel[3] = byte(edge.at(x, y));
    }
  }
}

}  // namespace

LetterAtlas::LetterAtlas(std::span<const Letter> letters) {
  std::vector<Letter> distinct;
  for (const Letter& letter : letters) {
    const auto found = std::ranges::find(distinct, letter.characters, &Letter::characters);
    cells_.push_back(static_cast<std::uint32_t>(found - distinct.begin()));
    if (found == distinct.end()) distinct.push_back(letter);
  }
  while (cells_across_ * cells_across_ < std::ssize(distinct)) ++cells_across_;
  const int side = std::min(kLargestCell, kLargestAtlas / cells_across_);
  auto image = std::make_shared<Image>(Size{side * cells_across_, side * cells_across_});
  for (int cell = 0; cell < std::ssize(distinct); ++cell) {
    paint_cell(distinct[cell], side, cell % cells_across_ * side, cell / cells_across_ * side, *image);
  }
  image_ = std::move(image);
}

}  // namespace whorl::swirl
