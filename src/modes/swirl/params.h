#pragma once

#include <string>

#include "materials/sprite_file.h"
#include "modes/mode.h"
#include "shapes/shape_list.h"
#include "shapes/typeset.h"

// The defaults are the bare mode. "The script" is that of Mitchell's "Simulating turbulent particle behavior with
// Lingo". Speeds are per tick, as they are per frame there.
namespace whorl::swirl {

enum class SpinRule { kScript, kCross };
enum class Layout { kScatter, kText, kFormations };
enum class Formation { kRing, kSpiral, kHeart, kStar, kFlower, kWave };
enum class ColourBy { kPlace, kSpeed, kDirection, kSprite };

/// The constants of the script, whose names for them are in brackets.
struct Response {
  /// (a)
  float friction = 0.965f;
  /// Added to the distance from the pointer (infOnSprite).
  float softening = 25;
  float push = 1.1f;
  float spin = 0.075f;
  /// The swirl's radius (rn) over its angular velocity (angdelt).
  float radius = 170;
  float least_radius = 0.05f;
  SpinRule rule = SpinRule::kCross;
  float elasticity = 0;
};

inline constexpr int kMostWaves = 12;

struct CurrentParams {
  float speed = 0.9f;
  float size = 620;
  int waves = 6;
  float change = 0.15f;
};

struct PictureParams {
  float size = 58;
  float size_spread = 0.94f;
  float trail = 0.36f;
  ColourBy colour_by = ColourBy::kSpeed;
};

struct Params {
  int count = 480;
  Response response;
  float fizz = 0.12f;
  float flourish = 0;
  bool wrap = true;
  Layout layout = Layout::kScatter;
  Formation formation = Formation::kSpiral;
  std::string words = "Stir these words";
  /// As LetterSpacing writes it. Stored takes replay through it, whatever the font's version.
  std::string spacing;
  float text_size = 190;
  /// Whether installed fonts supply the letters that Inter lacks. It is off in older takes, so that they replay.
  bool any_script = true;
  CurrentParams currents;
  PictureParams picture;
  SpriteFile sprite;
  ShapeList shapes;

  void declare(ParamTable& table);
  /// A sprite that is tied to its home cannot leave by one edge and return by another.
  [[nodiscard]] bool wraps() const { return wrap && response.elasticity == 0; }
};

Explanation explain(const Params& params);

/// The words, set in a room of this size. Throws InputError if `text.spacing` is damaged.
Typeset set_words(const Params& params, glm::vec2 room);

}  // namespace whorl::swirl
