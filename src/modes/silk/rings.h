#pragma once

#include <span>

#include "core/draw_list.h"
#include "core/records.h"
#include "core/sound.h"
#include "flows/flow.h"

namespace whorl::silk {

/// The rings of light that beats send out along the strands. They are only drawn.
class Rings {
 public:
  void step(const Groove& groove, std::uint32_t seed);

  /// The light that they add at a point of this box, from 0 to about 1.
  [[nodiscard]] float light_at(glm::vec3 point, const Box& box) const;

  /// On a flat stage: lights a stretch of each strand that a ring is crossing. It comes after the view's strokes. Light
  /// that was laid in the trails would stay there, and fill the ring in.
  void paint(const Flow& flow, const World& world, View& view) const;

 private:
  struct Ring {
    /// As shares of the box.
    glm::vec3 centre{0.5f};
    float strength = 0;
    /// A bass beat's is wide, and any other's thin.
    bool low = false;
    std::int32_t age = 0;
  };
  Records<Ring, 3> rings_;
};

}  // namespace whorl::silk
