#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/column.h"
#include "modes/mode.h"
#include "modes/silk/flow.h"
#include "modes/silk/inlets.h"
#include "modes/silk/noise_flow.h"
#include "modes/silk/params.h"
#include "particles/history.h"
#include "particles/lives.h"

namespace whorl::silk {

/// The particles of one view, in 36 bytes each, or 48 in 3D.
struct StrandColumns {
  std::size_t count = 0;
  /// A flat world has no third column.
  std::array<Column<float>, 3> position, motion;
  /// Both are given at birth: see Flow::dye, and an even random number that sets a strand apart from the next.
  Column<float> dye, gleam;
  /// In 3D only: see CurlFlow::seam.
  Column<float> seam;
  /// In ticks.
  Column<std::int32_t> age, length;
  Column<std::uint32_t> generation;

  [[nodiscard]] Inputs positions_from(std::size_t slot) const;
  [[nodiscard]] glm::vec3 position_of(std::size_t slot) const;
};

/// The length of a life that never ends. Ages stop just short of it.
inline constexpr std::int32_t kEndless = 1 << 30;

/// What carries the strands of one view.
struct Surroundings {
  const World& world;
  const Flow& flow;
  /// The flow itself, or else the curl noise if it has no dye of its own.
  const Flow& dyer;
  const CurlFlow& curl;
};

class Strands {
 public:
  /// Takes up a new count or lifetime, and keeps the particles that remain.
  void retune(const StrandParams& params, const Start& start, const Surroundings& around);
  /// Keeps a past of this length for drawing in 3D; 0 keeps none.
  void keep_tails(float seconds);
  void step(Integrator integrator, const Surroundings& around, std::int64_t tick);

  void read(std::size_t first, std::span<ParticleRecord> records, const Flow& flow) const;
  [[nodiscard]] const StrandColumns& columns() const { return columns_; }
  [[nodiscard]] const History& tails() const { return tails_; }

 private:
  void resize(std::size_t count, int dimensions);
  void begin_life(std::size_t slot, const Life& life);
  [[nodiscard]] Life first_life_of(std::size_t slot) const;
  void populate(std::size_t first, std::size_t count, const Surroundings& around);
  void renew(std::size_t first, std::size_t count, const Surroundings& around);
  void advect(std::size_t first, std::size_t count, Integrator integrator, const Flow& flow);

  StrandColumns columns_;
  LifePlan plan_;
  float lifetime_ = 0;
  Inlets inlets_;
  History tails_;
  History::Shape tail_shape_;
};

/// The longest life, in ticks, for a mean in seconds.
std::int32_t longest_life(float lifetime);

}  // namespace whorl::silk
