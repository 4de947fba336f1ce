#pragma once

#include "core/column.h"
#include "flows/flow.h"
#include "fluid/fluid.h"

namespace whorl {

/// A 2D grid fluid as a flow. Its reach is its grid. Its owner steps the fluid, with forces of its own.
class FluidFlow final : public Flow {
 public:
  /// Lays out the grid with the obstacles as sticky walls, and keeps a flow that is already there.
  void shape(const FluidDomain& domain, int resolution, const Obstacles& obstacles = {});
  /// Brings the speed in scales() and the stream function up to date, after the fluid has changed.
  void update_statistics();
  /// See Fluid::set_aside.
  Fluid::Moment set_aside() {
    Column<float>().swap(psi_);
    return fluid.set_aside();
  }

  void velocity(ConstVectors points, std::size_t count, Vectors velocities) const override {
    fluid.sample(points, padded(count), velocities);
  }
  void vorticity(ConstVectors points, std::size_t count, float* vorticities) const override {
    fluid.sample_vorticity(2, points, padded(count), vorticities);
  }
  void stream_function(ConstVectors points, std::size_t count, float* psi) const override;
  void measure(Readouts& readouts, int view) const override { fluid.measure(readouts, view); }

  Fluid fluid;

 private:
  /// ψ at the corners of the cells, its mean, and one over its standard deviation.
  Column<float> psi_;
  float mean_psi_ = 0, per_spread_ = 0;
};

}  // namespace whorl
