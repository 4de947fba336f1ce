#pragma once

#include "modes/globe/snow.h"
#include "modes/sprite_file.h"
#include "particles/history.h"

namespace whorl::globe {

/// Turns flakes into sprites, and keeps their trails.
class SnowPicture {
 public:
  explicit SnowPicture(const Params& params) : params_(params) {}

  void declare(ParamTable& table) { sprite_.declare(table); }
  void retune(const Flakes& flakes);
  /// Call at the end of each tick, and after a reset.
  void record(const Flakes& flakes, std::int64_t tick);
  /// New scenery has moved some flakes.
  void cut_trails() { trails_.clear(); }
  void describe(const Flakes& flakes, const Fluid& fluid, const Placement& placement, bool ink, View& view) const;

 private:
  void describe_trails(const Flakes& flakes, const Fluid& fluid, const Placement& placement, View& view) const;

  const Params& params_;
  SpriteFile sprite_;
  History trails_;
};

}  // namespace whorl::globe
