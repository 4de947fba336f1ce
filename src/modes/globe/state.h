#pragma once

#include "materials/trails_3d.h"
#include "modes/globe/flurries.h"
#include "modes/globe/snow.h"
#include "modes/globe/water.h"

namespace whorl::globe {

/// The glass's motion, the water in it, and the snow in that.
struct State {
  void reset(const Params& params, const Framing& framing, const Start& start);
  void retune(const Params& params, const Framing& framing);
  void step(const Params& params, const Framing& framing, const Tick& now);
  /// Shrinks a snapshot, which cannot be used until unpack() restores it to the bit.
  void pack() { water.pack(); }
  void unpack() { water.unpack(); }

  std::int64_t tick = 0;
  Shake shake;
  Water water;
  Snow snow;
  Trails3d trails;
  Flurries flurries;
};

}  // namespace whorl::globe
