#pragma once

#include <optional>

#include "core/column.h"
#include "core/sound.h"
#include "modes/smoke/pointer.h"

namespace whorl::smoke {

struct State;

/// How smoke answers sound. A beat fires a puff from the source, which is laid as a quick drag's smoke is, behind a
/// shock and a pair of vortices. The highs throw embers.
struct Flares {
  struct Ember {
    static constexpr std::int32_t kTicks = 70;
    glm::vec3 position{0}, velocity{0};
    float gleam = 0;
    std::int32_t age = kTicks;
  };

  void step(State& state, const Params& params, const Groove& groove);

  std::uint32_t seed = 0;
  /// This tick's stretch of the puff's path.
  std::optional<DragPath> path;
  /// A ring, in which the newest replaces the oldest. It is empty until the first is thrown.
  Column<Ember> embers;

 private:
  void aim(const State& state, const Params& params, const Random& random);
  void throw_embers(const State& state, const Params& params, const Groove& groove);

  glm::vec3 origin_{0}, heading_{0, -1, 0};
  std::uint32_t embers_thrown_ = 0;
  float embers_due_ = 0;
};

}  // namespace whorl::smoke
