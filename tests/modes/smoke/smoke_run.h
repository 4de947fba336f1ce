#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "support/run.h"

namespace whorl::smoke {

using namespace std::string_literals;

inline std::vector<VortexRecord> vortices_of(Player& player) { return player.mode().contents().vortices; }

inline Value pair_of(double x, double y) { return std::vector{x, y}; }

/// Classic smoke, from tick 0 with no warm-up.
inline Player cold(std::vector<Setting> settings = {}) {
  settings.push_back({"smoke.warm_up", 0.0});
  return Player(scene_with("smoke/classic", settings));
}

inline void click(Player& player, glm::vec2 point) {
  for (const bool down : {true, false}) {
    player.point({.position = point, .down = down, .jumps = true});
    player.step();
  }
}

/// The mean of `figure` over the puffs that can be seen.
template <typename Figure>
double mean_over_puffs(Player& player, const Figure& figure) {
  double sum = 0;
  int count = 0;
  for (const ParticleRecord& puff : particles_of(player)) {
    if (puff.alpha == 0) continue;
    sum += figure(puff);
    ++count;
  }
  return sum / count;
}

}  // namespace whorl::smoke
