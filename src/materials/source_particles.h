#pragma once

#include <cstdint>

#include "core/column.h"
#include "core/draw_list.h"
#include "core/function_ref.h"
#include "core/random.h"
#include "core/readouts.h"
#include "core/vectors.h"
#include "shapes/standing_shapes.h"

namespace whorl {

/// Particles that are born in a scene's sources. Each stays at its spot until that part of the shape dissolves. The
/// mode moves them, and draws them as its own material.
class SourceParticles {
 public:
  struct Particle {
    enum class Phase : std::uint8_t { kHeld, kFree, kSpent };
    Phase phase = Phase::kSpent;
    std::uint8_t source = 0;
    std::uint32_t forming = 0, generation = 0;
    Figure::Spot spot{};
    /// In ticks, since it was released.
    std::int32_t age = 0, length = 1;
    /// Random bits that it keeps for one life.
    std::uint32_t traits = 0;

    [[nodiscard]] bool free() const { return phase == Phase::kFree; }
    /// The share of its life that is left.
    [[nodiscard]] float left() const { return 1 - static_cast<float>(age) / static_cast<float>(length); }
  };
  struct Plan {
    std::uint32_t seed = 0;
    int count = 0;
    /// Mean seconds; 0 is for ever.
    float lifetime = 0;
    int dimensions = 2;
  };
  /// Moves `count` particles by a tick, and writes how far each went. On entry that holds the last tick's.
  using Move = FunctionRef<void(Vectors position, Vectors motion, std::size_t count)>;

  /// With no source there are none.
  void retune(const Plan& plan, std::span<const ShapeSource> sources);
  void step(std::span<const ShapeSource> sources, const Obstacles& obstacles, Move move);

  [[nodiscard]] std::span<const Particle> all() const { return particles_; }
  [[nodiscard]] glm::vec3 position(std::size_t slot) const { return position_.get(slot); }
  [[nodiscard]] glm::vec3 motion(std::size_t slot) const { return motion_.get(slot); }

 private:
  void be_born(std::uint32_t slot, std::span<const ShapeSource> sources);
  /// Ages, respawns or releases one particle, as is due. True if it is now released and so should be moved.
  bool renew(std::uint32_t slot, std::span<const ShapeSource> sources, const Obstacles& obstacles);

  Plan plan_;
  Column<Particle> particles_;
  VectorColumns position_, motion_;
};

/// Adds a stroke for each particle that is free. They are lit so that together they are about as bright as their
/// picture.
void paint_source_strokes(const SourceParticles& particles, std::span<const ShapeSource> sources, const Look& look,
                          View& view);

ParticleRecord record_of(const SourceParticles& particles, std::size_t slot);

}  // namespace whorl
