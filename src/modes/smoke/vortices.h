#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <span>

#include "core/column.h"
#include "core/params.h"
#include "materials/lives.h"
#include "modes/smoke/air.h"
#include "modes/smoke/emitters.h"
#include "modes/smoke/vortex_blend.h"

namespace whorl::smoke {

/// The vortices that the emitters throw out with the particles.
struct CarriedParams {
  int count = 0;
  float lifetime = 4;
  float speed = 0.05f;
  float scale = 900;
  float variety = 0;
  float swell = 1;
  float flank = 0;
};

/// What holds for every vortex, wherever it came from.
struct VortexRules {
  Blend blend;
  float grip = 1;
  float mutual = 0;
  float bounce = 1;
};

/// A vortex that stays where it is put, for ever.
struct Eddy {
  glm::vec2 centre{640, 360};
  float speed = 0.03f;
  float scale = 6400;
};
using Eddies = Records<Eddy, 8>;

void declare_carried(ParamTable& table, CarriedParams& carried);
void declare_rules(ParamTable& table, VortexRules& rules);
Param& declare_eddies(ParamTable& table, Eddies& eddies);

struct Vortex {
  glm::vec3 position{0}, velocity{0};
  /// At birth.
  glm::vec3 spin{0};
  float scale = 1;
  /// How many times wider it is at the end of its life. It slows in step, and so keeps the speed of its rim.
  float swell = 1;
  /// Its grip is at least this, whatever VortexRules::grip is.
  float least_grip = 0;
  /// A length of 0 is for ever.
  Life life;
  std::uint32_t id = 0;
  /// What the other vortices added to its last step.
  glm::vec3 drift{0};
};

/// In radians a tick. What is released is held to this, however wild the drag: a faster vortex only scatters particles.
inline constexpr float kFastestSpin = 0.3f;

/// Two opposite vortices side by side, between which the air moves along `heading`: a slice through a smoke ring.
struct VortexPair {
  glm::vec3 centre{0};
  /// These two are of length 1, and at right angles. The vortices turn about `facing`.
  glm::vec3 heading{1, 0, 0}, facing{0, 0, 1};
  float radius = 1;
  float speed = 0, rim_speed = 0;
  float least_grip = 0;
  std::int32_t ticks = 1;
};
std::array<Vortex, 2> vortex_pair(const VortexPair& pair);

/// The second, unseen particle system: one list that every emitter shares. In the order of their ids it holds the
/// carried vortices, the eddies, and the loose ones that something has released.
class Vortices {
 public:
  static constexpr int kMostCarried = 1024;
  /// Past this many, a new loose vortex ends the oldest.
  static constexpr std::size_t kMostLoose = 256;

  void reset(std::uint32_t seed, std::int64_t loop_ticks, bool is_3d);
  /// Takes up changed parameters, and keeps the vortices that remain.
  void retune(const CarriedParams& carried, const Eddies& eddies, const VortexRules& rules, const Nozzles& nozzles);
  void release(Vortex vortex);
  /// Moves and ages them all.
  void step(const Air& air, const Nozzles& nozzles);

  [[nodiscard]] std::span<const Vortex> all() const { return all_; }
  /// One for each of all().
  [[nodiscard]] std::span<const VortexSample> samples() const { return samples_; }
  void blend(const MoverBlock& movers) const {
    blend_toward(looped_.empty() ? samples_ : looped_, rules_.blend, movers);
  }

 private:
  [[nodiscard]] std::size_t first_loose() const { return plan_.slots + eddies_; }
  void launch(std::uint32_t slot, const Nozzles& nozzles);
  void move(const Air& air);
  void move_one_another();
  void age(const Nozzles& nozzles);
  void take_samples();
  void order_for_loop();

  CarriedParams carried_;
  VortexRules rules_;
  LifePlan plan_;
  bool is_3d_ = false;
  std::size_t eddies_ = 0;
  std::uint32_t released_ = 0;
  Column<Vortex> all_;
  Column<VortexSample> samples_, looped_;
};

}  // namespace whorl::smoke
