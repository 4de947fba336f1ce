#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "core/random.h"
#include "modes/swirl/params.h"
#include "modes/swirl/sprites.h"
#include "shapes/standing_shapes.h"
#include "shapes/typeset.h"

namespace whorl::swirl {

/// The sprites, their homes, and the currents that they drift in.
struct State {
  /// What the homes depend on.
  struct Arrangement {
    Layout layout;
    Formation formation;
    std::string words;
    float text_size;
    friend bool operator==(const Arrangement&, const Arrangement&) = default;
  };

  void reset(const Params& params, const Framing& framing, const Start& start);
  void retune(const Params& params, const Framing& framing);
  void step(Params& params, const Framing& framing, const Tick& now);

  /// All that acted on the sprites in the last tick.
  [[nodiscard]] Forces forces(const Params& params, glm::vec2 stage) const;
  /// While there are sources, every sprite has its home in one.
  [[nodiscard]] const ShapeSource& source_of(std::size_t slot) const {
    return shapes.sources()[slot % shapes.sources().size()];
  }
  [[nodiscard]] const Figure::Spot& spot_of(std::size_t slot) const;

  std::uint32_t seed = 0;
  std::int64_t tick = 0;
  Pointers pointers;
  /// The friction that the sprites' shifts are scaled for.
  float friction = 1;
  std::optional<Arrangement> arrangement;
  /// The name that each pointer is on.
  std::array<std::optional<Formation>, kMostPointers> hovered;
  std::int32_t flourish_left = 0;
  Groove groove;
  Typeset text;
  StandingShapes shapes;
  Currents currents;
  Sprites sprites;

 private:
  [[nodiscard]] glm::vec2 home_of(const Params& params, glm::vec2 stage, std::size_t slot) const;
  void answer_beat(glm::vec2 stage);
  void move_homes(const Params& params, glm::vec2 stage);
  /// From 0 while the sources hold their sprites, to 1 while the currents have them.
  [[nodiscard]] float looseness() const;
};

/// In the order of Formation.
inline constexpr std::array<std::string_view, 6> kFormationNames = {"ring", "spiral", "heart",
                                                                    "star", "flower", "wave"};

/// One sprite's home in a formation. It does not depend on how many sprites there are.
glm::vec2 place_in(Formation formation, const Random& random, glm::vec2 stage);

/// The names stand in a row near the foot of the stage, each in the middle of a box of this size.
glm::vec2 name_box(glm::vec2 stage);
glm::vec2 name_centre(Formation formation, glm::vec2 stage);
std::optional<Formation> name_under(glm::vec2 point, glm::vec2 stage);

}  // namespace whorl::swirl
