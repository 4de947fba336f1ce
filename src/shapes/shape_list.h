#pragma once

#include <optional>

#include "core/readouts.h"
#include "shapes/obstacles.h"
#include "shapes/recipe.h"

namespace whorl {

enum class ShapeRole { kObstacle, kSource };

/// When a source lets go of its material, in seconds.
struct Release {
  float hold = 2;
  float dissolve = 2;
  float repeat = 0;
  friend bool operator==(const Release&, const Release&) = default;
};

struct ShapeParams {
  Recipe recipe;
  ShapeRole role = ShapeRole::kObstacle;
  glm::vec2 centre{640, 360};
  float size = 300;
  float angle = 0;
  bool own_colours = true;
  Release release;

  /// Not parameters: the figure, and the recipe that it was made from.
  MadeFigure made;
  std::optional<Recipe> loaded;

  /// Only a picture has colours of its own.
  [[nodiscard]] bool shows_own_colours() const {
    return own_colours && !recipe.shows_words() && recipe.kind == ShapeKind::kPicture;
  }
  /// Where it stands. A disc that is an obstacle is exact, and has no figure. Nothing if it is empty.
  [[nodiscard]] std::optional<Shape> placed() const;
};

inline constexpr int kMostShapes = 16;

inline std::string shape_key(int shape, std::string_view field) {
  return "shapes." + std::to_string(shape) + "." + std::string(field);
}

/// The list `shapes`.
struct ShapeList : Records<ShapeParams, kMostShapes> {
  void declare(ParamTable& table);
  /// Makes the figures whose recipes have changed. Throws InputError.
  void load();

  /// An empty list, for a mode whose present settings allow no shapes.
  static const ShapeList& none();

  [[nodiscard]] bool any(ShapeRole role) const;
  /// Adds what the user should know, such as that the font lacks a letter.
  void add_notes(Readouts& readouts) const;

 private:
  struct FigureInUse {
    Recipe recipe;
    std::weak_ptr<const Figure> figure;
    /// The rest of the result. Its `figure` is null, so that this entry does not keep the figure alive.
    MadeFigure made;
  };

  /// A recipe gives the same figure for as long as anything uses it. That is how a simulation knows a shape which has
  /// only moved along the list.
  MadeFigure figure_for(const Recipe& used);

  std::vector<FigureInUse> in_use_;
};

}  // namespace whorl
