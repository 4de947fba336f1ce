#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "modes/smoke/params.h"
#include "modes/smoke/puffs.h"

namespace whorl::smoke {

/// Linear, and the same in every palette.
inline constexpr glm::vec3 kFireColour{1, 0.36f, 0.08f};

/// Sets off blasts, for a click or a missile: a shock, a ring of vortices, a flash and a ball of smoke.
class Blasts {
 public:
  static constexpr int kMostAtOnce = 8;
  static constexpr std::int32_t kFlashTicks = 50;

  struct Flash {
    glm::vec3 centre{0};
    std::int32_t age = 0;

    /// From 1 to 0.
    [[nodiscard]] float brightness() const {
      const float left = 1 - static_cast<float>(age) / kFlashTicks;
      return left * left;
    }
  };

  /// The stone or the rocket. Smoke is born inside it, so it is not solid.
  struct Flier {
    Body body;
    /// Falls to 0 as a stone that has landed fades.
    float presence = 1;
  };

  Blasts(const SmokeParams& params, Puffs& puffs, Vortices& vortices)
      : params_(params), puffs_(puffs), vortices_(vortices) {}

  void reset(std::uint32_t seed, glm::vec2 stage);
  /// The ring of vortices lies across `facing`, the line of sight.
  void set_off(glm::vec3 centre, glm::vec3 facing, std::optional<float> floor);
  /// Flies the missile, and ages the shocks and flashes.
  void step(std::int64_t tick, std::optional<float> floor);

  [[nodiscard]] std::span<const Shock> shocks() const { return shocks_.items(); }
  [[nodiscard]] std::span<const Flash> flashes() const { return flashes_.items(); }
  [[nodiscard]] const std::optional<Flier>& missile() const { return missile_; }

 private:
  void fly(std::int64_t tick, std::optional<float> floor);
  void billow(const Burst& burst);
  void whirl(glm::vec3 centre, glm::vec3 facing, std::optional<float> floor, const Random& random);

  const SmokeParams& params_;
  Puffs& puffs_;
  Vortices& vortices_;
  std::uint32_t seed_ = 0, blasts_ = 0;
  glm::vec2 stage_{0};
  Records<Flash, kMostAtOnce> flashes_;
  Records<Shock, kMostAtOnce> shocks_;
  std::optional<Flier> missile_;
};

}  // namespace whorl::smoke
