#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/file_ref.h"
#include "shapes/figure.h"

namespace whorl {

enum class ShapeKind { kDisc, kBox, kWing, kText, kPicture, kDrawn };

/// The settings that decide a shape's figure.
struct Recipe {
  ShapeKind kind = ShapeKind::kDisc;
  FileRef file;
  std::string text = "Whorl";
  FileRef font;
  std::string face;
  std::string points = "0,0 100,-60 200,0 100,60 0,0";
  float aspect = 0.5f;
  float thickness = 0.15f;
  bool cambered = true;
  bool cuts_out = true;

  /// A picture with no file yet shows its words.
  [[nodiscard]] bool shows_words() const {
    return kind == ShapeKind::kText || (kind == ShapeKind::kPicture && !has_picture());
  }
  [[nodiscard]] bool has_picture() const;
  /// With the default for each setting that plays no part in its figure.
  [[nodiscard]] Recipe used_part() const;
  friend bool operator==(const Recipe&, const Recipe&) = default;
};

struct MadeFigure {
  /// Null for words that are all spaces, or a drawing with no points.
  std::shared_ptr<const Figure> figure;
  /// The characters that no font has.
  std::u32string missing;
  /// The colour that was cut away from a picture.
  std::optional<Colour> ground;
};

/// A picture's figure is made once, and kept with its file. Throws InputError.
MadeFigure make_figure(const Recipe& recipe);

/// The names of a font's faces, with the default first. None if it cannot be read, and none for Inter.
std::vector<std::string> faces_of(const FileRef& font);

/// Whether its file is the finished picture of just this figure, from portable_recipe. Throws InputError.
bool has_ready_picture(const Recipe& recipe);

/// How much of a figure a saved take keeps. A shape that is gone by the time shown needs only its outline, and perhaps
/// its colours. kEditable, for a scene with no recording, also keeps the font's name.
enum class FigureDetail { kOutline, kColours, kWhole, kEditable };

/// A recipe for the same figure that needs no font and no decoding of a photo, both of which differ between systems.
/// Its file is a PNG of the figure. Below kWhole, the file's name and the words are replaced, using `number`. Throws
/// InputError.
Recipe portable_recipe(const Recipe& recipe, FigureDetail detail, std::size_t number);

}  // namespace whorl
