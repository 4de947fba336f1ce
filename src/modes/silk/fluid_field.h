#pragma once

#include <cstdint>
#include <vector>

#include "fluid/fluid.h"
#include "modes/mode.h"
#include "modes/silk/flow.h"
#include "modes/silk/fluid_experiments.h"
#include "modes/silk/fluid_params.h"

namespace whorl::silk {

struct StirParams;

/// A flat grid fluid that fills the stage. Its reach is its grid, which strands leave only where the fluid does.
class FluidFlow : public Flow {
 public:
  /// The first call starts the flow. Later ones take up a new resolution or new obstacles, and keep it.
  void retune(const FluidFlowParams& params, const World& world, std::uint32_t seed);
  /// Retunes too, so it sees an obstacle that a click has just placed. `stir.seconds` plays no part.
  void step(const FluidFlowParams& params, const World& world, const StirParams& stir, const Pointer& pointer);

  void velocity(const Inputs& points, std::size_t count, const Outputs& velocities) const override;
  /// A number that is the same all along a streamline, with a spread of about 1.
  void dye(const Inputs& points, std::size_t count, float* dyes) const override;
  /// In 1/s, from the grid.
  void vorticity(const Inputs& points, std::size_t count, float* vorticities) const override;

  /// Adds the solver's figures, and an experiment's own beside what is expected.
  void measure(Readouts& readouts, int view) const override;

 private:
  void start(const FluidFlowParams& params);
  void paddle(const FluidFlowParams& params);
  void follow_pointer(const StirParams& stir, const Pointer& pointer);
  void take_stock();

  Fluid fluid_;
  Experiment experiment_;
  std::uint32_t seed_ = 0;
  std::int64_t tick_ = 0;
  int resolution_ = 0;
  Obstacles obstacles_;
  std::vector<float> stream_;
  float stream_mean_ = 0, per_stream_ = 0;
};

/// The "How it works" card.
Explanation explain_fluid(const FluidFlowParams& params);

}  // namespace whorl::silk
