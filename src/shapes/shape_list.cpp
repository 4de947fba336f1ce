#include "shapes/shape_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/portable_math.h"
#include "core/text.h"
#include "core/units.h"
#include "formats/lettering.h"
#include "formats/photo.h"

namespace whorl {
namespace {

void declare_recipe(ParamTable& fields, Recipe& recipe) {
  using enum ShapeKind;
  const auto is = [&recipe](ShapeKind kind) { return [&recipe, kind] { return recipe.kind == kind; }; };
  const auto words = [&recipe] { return recipe.shows_words(); };
  fields.add_path("file", recipe.file, picture_extensions())
      .label("Picture")
      .shown_if(is(kPicture))
      .help("A PNG, JPEG or SVG. Its shape is its alpha, or else what differs from its border's colour.");
  fields.add("cut_out", recipe.cuts_out)
      .label("Cut out its background")
      .shown_if([&recipe] { return recipe.kind == kPicture && recipe.has_picture(); })
      .help("An opaque picture loses what has its border's colour.");
  fields.add_text("text", recipe.text, 400)
      .label("Words")
      .shown_if(words)
      .help("The words, in any script; \\n starts a new line. A picture with no file shows them too.");
  fields.add_path("font", recipe.font, {".ttf", ".otf", ".ttc"})
      .font()
      .shown_if(words)
      .help("A TrueType or OpenType file. Empty is Inter.");
  fields.add_text("face", recipe.face, 200)
      .font()
      .shown_if([&recipe] { return recipe.shows_words() && faces_of(recipe.font).size() > 1; })
      .help("Which face of a variable font or a .ttc, such as Bold. Empty is the nearest to Regular.");
  fields.add_text("points", recipe.points, 4000)
      .shown_if([] { return false; })
      .help("The x,y of each point of a drawn line, at any scale. It is filled in if its ends meet.");
  fields.add("aspect", recipe.aspect)
      .label("Height")
      .range(0.02, 1)
      .shown_if(is(kBox))
      .help("A box's height over its width.");
  fields.add("thickness", recipe.thickness)
      .range(0.04, 0.4)
      .shown_if(is(kWing))
      .help("A wing's thickness over its length.");
  fields.add("cambered", recipe.cambered)
      .shown_if(is(kWing))
      .help("An arched wing lifts a little even when it is level.");
}

void declare_release(ParamTable& fields, Release& release) {
  fields.add("hold", release.hold)
      .range(0, 600)
      .slider(0, 10)
      .unit("s")
      .help("How long a source's material stays in place before the flow takes it.");
  fields.add("dissolve", release.dissolve)
      .range(0, 60)
      .slider(0, 8)
      .unit("s")
      .help("How long it then takes to let go, from one end to the other.");
  fields.add("repeat", release.repeat)
      .label("Repeat after")
      .range(0, 3600)
      .slider(0, 30)
      .unit("s")
      .help("The shape goes whole, and forms again this long after it last did. At 0 it gives material for ever.");
}

void declare_shape(ParamTable& fields, ShapeParams& shape) {
  fields.add("kind", shape.recipe.kind, {"disc", "box", "wing", "text", "picture", "drawn"}).help("What the shape is.");
  fields.add("role", shape.role, {"obstacle", "source"})
      .help("The flow goes round an obstacle. A source gives birth to the material.");
  declare_recipe(fields, shape.recipe);
  fields.add("own_colours", shape.own_colours)
      .label("Its own colours")
      .shown_if([&shape] { return shape.recipe.kind == ShapeKind::kPicture && !shape.recipe.shows_words(); })
      .help("A picture keeps its colours. Otherwise it takes the palette's, as other shapes do.");
  fields.shown_if([&shape] { return shape.role == ShapeRole::kSource; },
                  [&] { declare_release(fields, shape.release); });
  fields.add("centre", shape.centre)
      .range(-kFarthestPoint, kFarthestPoint)
      .slider(0, 1280)
      .unit("units")
      .help("Where its middle stands on the stage.");
  fields.add("size", shape.size).range(8, 10000).slider(20, 1400).unit("units").help("Its longer side.");
  fields.add("angle", shape.angle).angle().help("How far it is turned, clockwise.");
}

bool is_exact_disc(const ShapeParams& shape) {
  return shape.recipe.kind == ShapeKind::kDisc && shape.role == ShapeRole::kObstacle;
}

}  // namespace

std::optional<Shape> ShapeParams::placed() const {
  if (is_exact_disc(*this)) return Shape{centre, size / 2};
  if (!made.figure) return std::nullopt;
  const float radius = (glm::length(made.figure->half) + made.figure->distances.cell()) * size;
  return Shape{centre, radius, made.figure, size, {portable::cos(angle * kDegree), portable::sin(angle * kDegree)}};
}

void ShapeList::declare(ParamTable& table) {
  table.add_list("shapes", static_cast<Records&>(*this), declare_shape)
      .help("Your own shapes: obstacles, and sources of the material.");
}

MadeFigure ShapeList::figure_for(const Recipe& used) {
  std::erase_if(in_use_, [](const FigureInUse& one) { return one.figure.expired(); });
  for (const FigureInUse& one : in_use_) {
    MadeFigure made = one.made;
    made.figure = one.figure.lock();
    if (made.figure && one.recipe == used) return made;
  }
  MadeFigure made = make_figure(used);
  in_use_.push_back({used, made.figure, made});
  in_use_.back().made.figure.reset();
  return made;
}

void ShapeList::load() {
  for (int i = 0; i < count; ++i) {
    ShapeParams& shape = slots[i];
    if (shape.loaded == shape.recipe || is_exact_disc(shape)) continue;
    try {
      shape.made = figure_for(shape.recipe.used_part());
    } catch (const InputError& error) {
      const char* key = shape.recipe.kind == ShapeKind::kDrawn ? "points"
                        : shape.recipe.shows_words()           ? "font"
                                                               : "file";
      throw error.at(fmt::format("shapes.{}.{}", i, key));
    }
    shape.loaded = shape.recipe;
  }
}

const ShapeList& ShapeList::none() {
  static const ShapeList empty;
  return empty;
}

bool ShapeList::any(ShapeRole role) const { return std::ranges::count(items(), role, &ShapeParams::role) > 0; }

void ShapeList::add_notes(Readouts& readouts) const {
  for (int i = 0; i < count; ++i) {
    const ShapeParams& shape = slots[i];
    if (shape.recipe.shows_words() && !shape.made.missing.empty()) {
      readouts.notes.push_back(fmt::format(
          "No installed font has U+{:04X}{}, so a box stands in. Choose one that does as shapes.{}.font.",
          static_cast<std::uint32_t>(shape.made.missing[0]), shape.made.missing.size() > 1 ? " and more" : "", i));
    }
    if (shape.recipe.shows_words() && !shape.recipe.face.empty()) {
      const std::vector<std::string> faces = faces_of(shape.recipe.font);
      if (shape.recipe.font.empty()) {
        readouts.notes.push_back(
            fmt::format("shapes.{0}.face needs a font as shapes.{0}.font, so Inter stands in.", i));
      } else if (!faces.empty() && !face_named(shape.recipe.face, faces)) {
        readouts.notes.push_back(
            fmt::format("shapes.{}.face is {}, which the font lacks, so {} stands in. It can be {}.", i,
                        in_quotes(shape.recipe.face), faces[0], either_of(faces)));
      }
    }
    if (!shape.placed()) readouts.notes.push_back(fmt::format("shapes.{} has nothing to show.", i));
  }
}

}  // namespace whorl
