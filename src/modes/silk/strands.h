#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <optional>
#include <span>

#include "core/column.h"
#include "flows/flow.h"
#include "flows/graph_view.h"
#include "materials/lives.h"
#include "materials/trails_3d.h"
#include "modes/silk/params.h"

namespace whorl::silk {

/// Where a flow comes into its box. A particle that leaves returns there, with a chance in proportion to the inflow,
/// which keeps an even spread even. Wrapping it round would make a sink wherever the far side flows the other way, and
/// a random place would leave the box bare upstream.
class Inlets {
 public:
  /// Samples the flow over the sides of its reach.
  void sample_inflow(const Flow& flow);

  /// A place from which one tick's step leads in, from four uniform random numbers. Nothing if the box is closed.
  [[nodiscard]] std::optional<glm::vec3> entry(float choice, glm::vec3 jitter) const;

 private:
  struct Patch {
    /// Its extent, which is zero along the axis that it faces.
    glm::vec3 size{0};
    int axis = 0;
    float inward = 1;
  };
  void lay_patches(const Box& box);

  Box box_;
  Column<Patch> patches_;
  Column<glm::vec3> centres_, velocities_;
  /// The inflow through each patch and all before it. Empty if there is none.
  Column<float> inflow_;
  float seconds_ = 0;
};

/// The particles of one view, in 36 bytes each, or 48 in 3D.
struct StrandColumns {
  std::size_t count = 0;
  VectorColumns position, motion;
  /// Both are set at birth: the stream function there, and a uniform random number for the strand's brightness.
  Column<float> psi, gleam;
  /// In 3D only: the share of all space that is nearer to a seam than the strand's birthplace.
  Column<float> seam;
  /// In ticks.
  Column<std::int32_t> age, length;
  Column<std::uint32_t> generation;
};

/// The length of a life that never ends. Ages stop just short of it.
inline constexpr std::int32_t kEndless = 1 << 30;

/// What the strands of one view move through, during one tick.
struct Medium {
  const World& world;
  const Flow& flow;
  /// Gives the stream function: the flow itself, or the curl noise for a flow that has none.
  const Flow& streamlines;
  /// In 3D, seams are the curves where both these noises are zero. Strands that are born near one are lit.
  std::array<Noise, 2> seams;
};

class Strands {
 public:
  /// Takes up a new count or lifetime, and keeps the particles that remain.
  void retune(const StrandParams& params, const Start& start, const Medium& medium);
  /// Keeps trails of this length for drawing in 3D; 0 keeps none.
  void keep_trails(float seconds) { trails_.resize(columns_.count, seconds); }
  /// Moves them with a flat graph that has been zoomed or panned.
  void shift(const StageShift& shift, const Medium& medium, std::int64_t tick);
  void step(Integrator integrator, const Medium& medium, std::int64_t tick);

  void read(std::size_t first, std::span<ParticleRecord> records, const Flow& flow) const;
  [[nodiscard]] const StrandColumns& columns() const { return columns_; }
  [[nodiscard]] const Trails3d& trails() const { return trails_; }

 private:
  void resize(std::size_t count, int dimensions);
  void begin_life(std::size_t slot, const Life& life);
  [[nodiscard]] Life first_life_of(std::size_t slot) const;
  void populate(std::size_t first, std::size_t count, const Medium& medium);
  void move_among_gaps(Integrator integrator, std::size_t first, std::size_t count, const Medium& medium);
  void renew(std::size_t first, std::size_t count, const Medium& medium);

  StrandColumns columns_;
  LifePlan plan_;
  float lifetime_ = 0;
  Inlets inlets_;
  Trails3d trails_;
};

/// The longest life, in ticks, for a mean in seconds.
std::int32_t longest_life(float lifetime);

/// For 3D: 1 in the heart of the box, and 0 at its sides and corners, where strands come and go.
float inwardness(const World& world, glm::vec3 point);

/// Ages a batch by a tick. Lists the slots whose life has ended or that stand outside `reach` or in an obstacle, in
/// order, and returns their number.
std::size_t age_and_find_lost(StrandColumns& columns, std::size_t first, std::size_t count, const Box& reach,
                              const Obstacles& obstacles, std::uint32_t* lost);

}  // namespace whorl::silk
