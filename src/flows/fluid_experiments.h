#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "flows/measures.h"
#include "flows/tank_params.h"
#include "fluid/fluid.h"
#include "shapes/obstacles.h"

namespace whorl {

/// The stage with the sides that a set-up gives it.
FluidDomain domain_of(const TankParams& params, const Box& stage);

/// Times a signal that swings about zero.
class PeriodMeter {
 public:
  /// A swing counts once it has been below `-threshold`.
  void add(double seconds, float signal, float threshold);
  /// Over the last few swings. Nothing before there are two, or once they have stopped.
  [[nodiscard]] std::optional<double> period() const;

 private:
  /// The times at which the signal rose through zero, newest first.
  std::array<double, 4> rises_{};
  int count_ = 0;
  double now_ = 0;
  float signal_ = 0;
  bool armed_ = false;
};

/// Starts a set-up's flow, and measures in it the figure that theory or a published table gives.
class Experiment {
 public:
  /// `box` is the fluid's grid. It leaves the fluid projected.
  void start(Fluid& fluid, const TankParams& params, const Box& box, std::span<const Shape> obstacles);
  /// Call it after each step.
  void watch(const Fluid& fluid, const TankParams& params, std::span<const Shape> obstacles);
  /// The flow has been stirred by hand.
  void disturb() { disturbed_ = true; }
  void measure(const Fluid& fluid, Readouts& readouts, int view) const;

 private:
  void take_note(const TankParams& params, std::span<const Shape> obstacles);
  [[nodiscard]] glm::vec3 taylor_green(glm::vec3 point) const;
  [[nodiscard]] double reynolds_number(float length) const;
  void measure_decay(const Fluid& fluid, Readouts& readouts, int view) const;
  void measure_cavity(const Fluid& fluid, Readouts& readouts, int view) const;
  void measure_shedding(Readouts& readouts, int view) const;

  TankParams params_;
  Box box_;
  std::optional<Shape> disc_;
  std::size_t obstacles_ = 0;
  std::int64_t ticks_ = 0;
  bool disturbed_ = false;
  double start_energy_ = 0;
  /// The viscosity summed over time, since it may be changed on the way.
  double diffused_ = 0;
  PeriodMeter shedding_;
};

}  // namespace whorl
