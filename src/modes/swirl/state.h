#pragma once

#include <optional>
#include <string>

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
  Typeset text;
  StandingShapes shapes;
  Currents currents;
  Sprites sprites;

 private:
  [[nodiscard]] glm::vec2 home_of(const Params& params, glm::vec2 stage, std::size_t slot) const;
  void move_homes(const Params& params, glm::vec2 stage);
  /// From 0 while the sources hold their sprites, to 1 while the currents have them.
  [[nodiscard]] float looseness() const;
};

}  // namespace whorl::swirl
