#pragma once

#include <cstdint>

#include "core/column.h"
#include "materials/lives.h"
#include "modes/smoke/air.h"
#include "modes/smoke/params.h"

namespace whorl::smoke {

/// Throws out some of the puffs that wait for a blast.
struct Burst {
  /// They start anywhere on the line between these.
  glm::vec3 from{0}, to{0};
  float speed = 0;
  /// Their size, over that of an emitter's puffs.
  float size = 1;
  /// Each waiting puff has a random ticket from 0 to 1. Those in this range are thrown.
  float first_ticket = 0, last_ticket = 1;
  /// They keep to the upper half, and mostly near the ground.
  bool grounded = false;
  std::uint32_t seed = 0;

  /// One velocity, as a share of `speed`: about 1 at most.
  [[nodiscard]] glm::vec3 throw_of(const Random& random, bool is_3d) const;
};

/// The visible particle system.
class Puffs {
 public:
  /// A puff's source is the index of its emitter, or one of these.
  static constexpr std::uint8_t kFromBlast = kMostEmitters, kWaiting = kMostEmitters + 1;

  void reset(std::uint32_t seed, std::int64_t loop_ticks);
  /// Keeps the puffs that remain. New ones start in mid-life, where the air alone would have brought them.
  void retune(const Params& params, const Nozzles& nozzles, const Air& air);
  /// Moves, grows and ages one block of puffs, whose velocities are those of this tick.
  void advance(const Params& params, std::size_t begin, std::size_t end, const Air& air, const Nozzles& nozzles);
  void throw_out(const Params& params, const Burst& burst);

  [[nodiscard]] std::size_t count() const { return movers_.size(); }
  MoverBlock block(std::size_t begin, std::size_t end, bool is_3d) { return movers_.block(begin, end, is_3d); }
  [[nodiscard]] const Movers& movers() const { return movers_; }
  [[nodiscard]] const Life& life(std::size_t i) const { return lives_[i]; }
  [[nodiscard]] std::uint8_t source(std::size_t i) const { return sources_[i]; }
  /// Random bits that a puff keeps for one life.
  [[nodiscard]] std::uint32_t traits(std::size_t i) const { return traits_[i]; }
  /// See Launch::origin. For a blast's puff it is how far out it was thrown.
  [[nodiscard]] float origin(std::size_t i) const { return static_cast<float>(origins_[i]) / 255; }
  [[nodiscard]] float radius(const Params& params, std::size_t i) const {
    return std::min(sizes_[i] * params.puffs.size, 400.0f);
  }
  [[nodiscard]] float angle(std::size_t i) const { return angles_[i]; }
  /// The share of its life that is left; 0 for one that waits.
  [[nodiscard]] float alpha(std::size_t i) const {
    const Life& life = lives_[i];
    return sources_[i] == kWaiting ? 0 : static_cast<float>(life.length - life.age) / static_cast<float>(life.length);
  }

 private:
  [[nodiscard]] float ticket(const Params& params, std::uint32_t slot) const;
  void emit(const Params& params, std::uint32_t slot, const Nozzles& nozzles);
  void start(const Params& params, std::uint32_t slot, const Random& random, glm::vec3 position, glm::vec3 velocity,
             std::uint8_t source);
  void add_from(const Params& params, std::size_t first, const Nozzles& nozzles, const Air& air);

  LifePlan plan_;
  Movers movers_;
  /// Sizes are multiples of PuffParams::size, so that a change of that shows at once.
  Column<float> sizes_, angles_;
  Column<Life> lives_;
  Column<std::uint32_t> traits_;
  Column<std::uint8_t> sources_, origins_;
};

}  // namespace whorl::smoke
