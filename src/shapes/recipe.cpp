#include "shapes/recipe.h"

#include <algorithm>

#include "core/error.h"
#include "core/resources.h"
#include "formats/files.h"
#include "formats/lettering.h"
#include "formats/photo.h"
#include "formats/png.h"
#include "shapes/cut_out.h"
#include "shapes/outlines.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

/// A PNG of a figure has this keyword. Its text is "picture", or "words:" with the words and their font and face.
constexpr const char* kFigureKeyword = "whorl-figure";
constexpr std::string_view kWordsFile = "whorl-words";
constexpr std::size_t kMaxFontBytes = 256 * kMebibyte;

bool is_words_file(const FileRef& file) { return file.name().starts_with(kWordsFile); }

std::string label_of(const Recipe& recipe) {
  if (!recipe.shows_words()) return "picture";
  return "words:" + recipe.text + (recipe.font.empty() ? "" : "\nfont:" + recipe.font.name()) +
         (recipe.face.empty() ? "" : "\nface:" + recipe.face);
}

/// The picture in a PNG that portable_recipe wrote for this recipe.
std::optional<Image> ready_picture(const Recipe& recipe) {
  if (recipe.file.empty()) return std::nullopt;
  const std::string_view bytes = *bytes_of(recipe.file, kMaxPngBytes);
  // png_keyword_text checks every chunk, so first rule out a large photo by looking for the keyword near the start.
  if (!is_png(bytes) || bytes.substr(0, 256).find(kFigureKeyword) == std::string_view::npos) return std::nullopt;
  if (png_keyword_text(bytes, recipe.file.path(), kFigureKeyword) != label_of(recipe)) return std::nullopt;
  Image picture = decode_png(bytes, recipe.file.path(), 2048);
  for (std::size_t at = 3; at < picture.rgba.size(); at += 4) {
    if (picture.rgba[at] > 0) return picture;
  }
  return std::nullopt;
}

std::optional<Image> picture_of(const Recipe& recipe, MadeFigure& made) {
  if (auto ready = ready_picture(recipe)) return ready;
  switch (recipe.kind) {
    case ShapeKind::kDisc: return disc_picture();
    case ShapeKind::kBox: return box_picture(recipe.aspect);
    case ShapeKind::kWing: return wing_picture(recipe.thickness, recipe.cambered);
    case ShapeKind::kDrawn: {
      const std::vector<glm::vec2> points = parse_points(recipe.points);
      return points.empty() ? std::nullopt : std::optional(Doodle(points).picture());
    }
    case ShapeKind::kText: {
      const std::string_view font = recipe.font.empty() ? resource("fonts/Inter-SemiBold")
                                                        : std::string_view(*bytes_of(recipe.font, kMaxFontBytes));
      Lettering set = set_lettering(recipe.text, font, recipe.font.path(), recipe.face);
      made.missing = set.missing;
      return cut_out(std::move(set.picture), std::nullopt);
    }
    case ShapeKind::kPicture: break;
  }
  const std::string_view bytes = *bytes_of(recipe.file, kMaxPngBytes);
  Image photo = decode_photo(bytes, recipe.file.path());
  if (recipe.cuts_out) made.ground = ground_of(photo);
  if (auto cut = cut_out(std::move(photo), made.ground, is_svg(bytes))) return cut;
  throw InputError(recipe.file.path(), "there is nothing in this picture: it is clear, or of one colour, all over");
}

}  // namespace

bool Recipe::has_picture() const { return !file.empty() && !is_words_file(file); }

Recipe Recipe::used_part() const {
  Recipe used{.kind = shows_words() ? ShapeKind::kText : kind};
  if (used.kind == ShapeKind::kBox) used.aspect = aspect;
  if (used.kind == ShapeKind::kWing) used.thickness = thickness;
  if (used.kind == ShapeKind::kWing) used.cambered = cambered;
  if (used.kind == ShapeKind::kDrawn) used.points = points;
  if (used.kind == ShapeKind::kPicture) used = {.kind = used.kind, .file = file, .cuts_out = cuts_out};
  if (used.kind == ShapeKind::kText) {
    used.text = text;
    used.font = font;
    used.face = face;
    if (is_words_file(file)) used.file = file;
  }
  return used;
}

MadeFigure make_figure(const Recipe& recipe) {
  const Recipe used = recipe.used_part();
  const auto make = [&] {
    MadeFigure made;
    if (auto picture = picture_of(used, made)) made.figure = std::make_shared<const Figure>(std::move(*picture));
    return made;
  };
  if (used.kind != ShapeKind::kPicture) return make();
  return *used.file.decoded<MadeFigure>(used.cuts_out ? "cut-out figure" : "figure", make);
}

std::vector<std::string> faces_of(const FileRef& font) {
  if (font.empty() || font.is_missing()) return {};
  return *font.decoded<std::vector<std::string>>("faces", [&] {
    try {
      return face_names(*bytes_of(font, kMaxFontBytes), font.path());
    } catch (const InputError&) {
      return std::vector<std::string>();  // Making the figure says what is wrong.
    }
  });
}

bool has_ready_picture(const Recipe& recipe) { return ready_picture(recipe.used_part()).has_value(); }

Recipe portable_recipe(const Recipe& recipe, FigureDetail detail, std::size_t number) {
  const Recipe used = recipe.used_part();
  Recipe portable = used;
  if (used.kind != ShapeKind::kText && used.kind != ShapeKind::kPicture) return portable;
  portable.file = {};
  if (detail != FigureDetail::kEditable) {
    portable.font = {};
    portable.face = "";
  }
  const std::shared_ptr<const Figure> figure = make_figure(used).figure;
  if (!figure) return portable;
  Image picture = figure->picture;
  std::string stem = used.shows_words() ? std::string(kWordsFile) : fs::path(used.file.name()).stem().string();
  if (detail < FigureDetail::kWhole && used.shows_words()) {
    portable.text = "? " + std::to_string(number);
    stem += "-earlier";
  } else if (detail < FigureDetail::kWhole) {
    stem = "earlier";
    for (std::size_t at = 0; detail == FigureDetail::kOutline && at < picture.rgba.size(); at += 4)
      std::fill_n(&picture.rgba[at], 3, 255);
  }
  const std::string label = used.shows_words() ? label_of(portable) : label_of(used);
  portable.file =
      (used.shows_words() ? used.font : used.file).rewritten(stem + ".png", encode_png(picture, kFigureKeyword, label));
  return portable;
}

}  // namespace whorl
