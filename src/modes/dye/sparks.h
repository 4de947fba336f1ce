#pragma once

#include "core/column.h"
#include "flows/flow.h"
#include "materials/lives.h"
#include "modes/dye/params.h"

namespace whorl::dye {

/// Particles that ride the flow beside the dye. They start at even random places, so their clumping can be measured.
struct Sparks {
  /// Keeps those that remain.
  void retune(const SparkParams& params, std::uint32_t seed, const World& world);
  void step(const Flow& flow, const World& world, float seconds);

  LifePlan plan;
  Column<Life> lives;
  VectorColumns position, motion;

 private:
  void be_born(std::uint32_t slot, Life life, const World& world);
};

}  // namespace whorl::dye
