#pragma once

#include "modes/dye/params.h"

namespace whorl::dye {

/// What one brush does in one step: it paints its stroke, and drags the flow along it.
struct Mark {
  DyeStroke stroke;
  /// The flow's speed over the brush's own.
  float push = 0;
  /// Whose it is. The scene's own source counts as pointer 0.
  int pointer = 0;
};
using Marks = Records<Mark, 256>;

/// All that paints: the pointers, the drops that their clicks leave, the scene's own source, and the sound's splashes.
class Brushes {
 public:
  void reset(std::uint32_t seed) { seed_ = seed; }
  /// The marks of the next `ticks` ticks.
  Marks step(const Params& params, glm::vec2 stage, const Pointers& pointers, const Groove& groove, int ticks);

 private:
  /// A round drop, from whose rim petals then push outward.
  struct Drop {
    glm::vec2 centre{0};
    float radius = 1, speed = 0;
    Dye dye;
    std::uint32_t seed = 0;
    std::int32_t age = 0;
  };
  using Drops = Records<Drop, 6>;

  /// An unseen brush on an arc.
  struct Wanderer {
    glm::vec2 place{0};
    /// In radians, and radians a second.
    float heading = 0, turn = 0;
    float radius = 1, speed = 0;
    Dye dye;
    std::int32_t age = 0, lifetime = 1;
  };
  /// One pointer's present stroke, and its drops. The source's drops are kept with pointer 0's.
  struct Hand {
    float hue = 0, travelled = 0;
    Drops drops;
  };

  float next_hue();
  void follow_pointer(const BrushParams& brush, int index, const Pointer& pointer, Marks& marks);
  void start_source(const SourceParams& source, glm::vec2 stage, Marks& marks);
  void splash(const Params& params, glm::vec2 stage, const Groove& groove);
  static void spread_drops(Drops& drops, int pointer, int ticks, Marks& marks);
  void move_wanderers(int ticks, Marks& marks);

  std::uint32_t seed_ = 0;
  /// Strokes and drops so far, which moves the hue along the palette.
  std::uint32_t strokes_begun_ = 0;
  /// The share of the source's next stroke or drop that is due.
  float due_ = 1;
  std::array<Hand, kMostPointers> hands_;
  Records<Wanderer, 12> wanderers_;
  Drops splashes_, sprays_;
  std::uint32_t cymbals_ = 0;
};

}  // namespace whorl::dye
