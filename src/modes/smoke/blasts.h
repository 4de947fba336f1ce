#pragma once

#include <cstdint>
#include <optional>

#include "modes/smoke/params.h"

// A blast, from a click or a missile, is a shock, a ring of vortices, a flash and a ball of smoke.
namespace whorl::smoke {

struct State;

struct Flash {
  static constexpr std::int32_t kTicks = 50;
  glm::vec3 centre{0};
  std::int32_t age = 0;
  /// Or else it is only light.
  bool shocks = true;

  /// From 1 to 0.
  [[nodiscard]] float brightness() const {
    const float left = 1 - static_cast<float>(age) / kTicks;
    return left * left;
  }
};

/// The stone or the rocket. Smoke is born inside it, so it is not solid.
struct Projectile {
  Body body;
  /// Falls to 0 as a stone that has landed fades.
  float presence = 1;
};

struct Blasts {
  static constexpr int kMostAtOnce = 8;
  std::uint32_t seed = 0, set_off = 0;
  Records<Flash, kMostAtOnce> flashes;
  Records<Shock, kMostAtOnce> shocks;
  std::optional<Projectile> missile;

  void add(const Flash& flash) {
    if (flashes.count == kMostAtOnce) flashes.remove(0);
    flashes.add(flash);
  }
};

/// The ring of vortices lies across `facing`, the line of sight.
void set_off_blast(State& state, const Params& params, glm::vec3 centre, glm::vec3 facing);
/// Flies the missile, and ages the shocks and flashes.
void step_blasts(State& state, const Params& params);

}  // namespace whorl::smoke
