#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "core/portable_math.h"
#include "core/units.h"
#include "flows/flow.h"
#include "flows/fluid_tank.h"

namespace whorl {
namespace {

/// Ghia, Ghia and Shin 1982, Re = 100: by height from the floor, u over the lid's speed on the vertical centre line.
constexpr std::array<std::pair<float, double>, 15> kGhia = {{{.0547f, -.03717},
                                                             {.0625f, -.04192},
                                                             {.0703f, -.04775},
                                                             {.1016f, -.06434},
                                                             {.1719f, -.10150},
                                                             {.2813f, -.15662},
                                                             {.4531f, -.21090},
                                                             {.5f, -.20581},
                                                             {.6172f, -.13641},
                                                             {.7344f, .00332},
                                                             {.8516f, .23151},
                                                             {.9531f, .68717},
                                                             {.9609f, .73722},
                                                             {.9688f, .78871},
                                                             {.9766f, .84123}}};
constexpr std::size_t kGhiaCentre = 7;
/// Of a cylinder in open water, at Re = 100.
constexpr double kStrouhal = 0.164;

/// The published figures are for this Reynolds number alone.
bool is_tabulated(double reynolds_number) { return std::abs(reynolds_number - 100) < 1; }

std::optional<double> if_known(bool known, double value) { return known ? std::optional(value) : std::nullopt; }

// A vortex's speed over its top speed, at s cores from its centre:
//   Taylor's (1918), which has no far field:  s exp((1 − s²) / 2)
//   Lamb and Oseen's:                         (1 − exp(−s²)) / (0.6382 s)
glm::vec3 swirl_at(const StartingVortex& vortex, FluidSetup setup, glm::vec2 point) {
  const glm::vec2 offset = (point - vortex.centre) / vortex.core;
  const float squared = std::max(glm::dot(offset, offset), 1e-3f), bell = portable::exp(-std::min(squared, 80.0f) / 2);
  const float rate = setup == FluidSetup::kVortexPair ? 1.6487213f * bell : (1 - bell * bell) / (0.6382f * squared);
  return glm::vec3(-offset.y, offset.x, 0) * (vortex.turn * rate);
}

/// Nothing pushes the fluid but the pointer.
bool runs_freely(const TankParams& params) {
  using enum FluidSetup;
  return params.setup == kVortexPair || params.setup == kLeapfrog || (params.setup == kStirred && params.forcing == 0);
}

void add_reynolds_number(Readouts& readouts, double value, int view) {
  readouts.add({.key = "reynolds_number",
                .label = "Reynolds number",
                .meaning = "Speed times size over viscosity. The expected figures are for 100.",
                .value = if_known(std::isfinite(value), value),
                .view = view,
                .detail = true});
}

}  // namespace

FluidDomain domain_of(const TankParams& params, const Box& stage) {
  FluidDomain domain{.min = stage.min, .max = stage.max};
  const glm::vec3 rightward(params.start_speed, 0, 0);
  if (params.setup == FluidSetup::kCavity) {
    domain.sides.fill({Side::Kind::kSticky});
    domain.sides[2].velocity = rightward;  // y points down, so the low side is the top.
  } else if (params.setup == FluidSetup::kTunnel) {
    domain.sides[0] = {Side::Kind::kInflow, rightward};
    domain.sides[1] = {Side::Kind::kOpen};
  }
  return domain;
}

Records<StartingVortex, 4> starting_vortices(FluidSetup setup, glm::vec2 stage) {
  Records<StartingVortex, 4> vortices;
  if (setup == FluidSetup::kVortexPair) {
    const float unit = std::min(stage.x, stage.y) / kTau;
    for (const float side : {-0.405f, 0.405f}) vortices.add({stage / 2.0f + glm::vec2(side * unit, 0), 0.3f * unit});
  } else if (setup == FluidSetup::kLeapfrog) {
    for (const float y : {0.26f, 0.38f, 0.62f, 0.74f})
      vortices.add({stage.y * glm::vec2(0.25f, y), 0.02f * stage.y, y < 0.5f ? -1.0f : 1.0f});
  }
  return vortices;
}

void PeriodMeter::add(double seconds, float signal, float threshold) {
  if (armed_ && signal > 0) {
    std::shift_right(rises_.begin(), rises_.end(), 1);
    rises_[0] = seconds - (seconds - now_) * signal / (signal - signal_);
    count_ = std::min(count_ + 1, static_cast<int>(rises_.size()));
    armed_ = false;
  }
  armed_ = armed_ || signal < -threshold;
  now_ = seconds;
  signal_ = signal;
}

std::optional<double> PeriodMeter::period() const {
  if (count_ < 2) return std::nullopt;
  const double period = (rises_[0] - rises_[count_ - 1]) / (count_ - 1);
  return if_known(now_ - rises_[0] < 2 * period, period);
}

/// On a square, u = U sin kx cos ky and v = −U cos kx sin ky. An oblong has a wavenumber for each axis.
glm::vec3 Experiment::taylor_green(glm::vec3 point) const {
  const glm::vec2 size(box_.size());
  const glm::vec2 phase = kTau * glm::vec2(point - box_.min) / size;
  const glm::vec2 top = size * (params_.start_speed / std::max(size.x, size.y));
  return {top.x * portable::sin(phase.x) * portable::cos(phase.y),
          -top.y * portable::cos(phase.x) * portable::sin(phase.y), 0};
}

void Experiment::remember_setup(const TankParams& params, std::span<const Shape> obstacles) {
  params_ = params;
  obstacles_ = obstacles.size();
  disc_ = obstacles.empty() ? std::nullopt : std::optional(obstacles.front());
  if (params.setup == FluidSetup::kTaylorGreen && disc_) disturb();
}

void Experiment::start(Fluid& fluid, const TankParams& params, const Box& box, std::span<const Shape> obstacles) {
  box_ = box;
  remember_setup(params, obstacles);
  if (params.setup == FluidSetup::kTaylorGreen) {
    fluid.set_velocity(Zone::everywhere(), [this](glm::vec3 point) { return taylor_green(point); });
  } else if (const auto vortices = starting_vortices(params.setup, box.size()); vortices.count > 0) {
    fluid.set_velocity(Zone::everywhere(), [&](glm::vec3 point) {
      glm::vec3 velocity(0);
      for (const StartingVortex& vortex : vortices.items()) velocity += swirl_at(vortex, params.setup, point - box.min);
      return velocity * params.start_speed;
    });
  } else if (params.setup == FluidSetup::kTunnel) {
    // A wake that starts symmetric stays so until rounding errors have grown. A sideways kick starts the shedding at
    // once.
    for (const Shape& disc : obstacles) {
      const float behind = disc.extent({1, 0}) + disc.extent({0, 1});
      fluid.set_velocity(Zone::ball({disc.centre.x + behind, disc.centre.y, 0}, 1.5f * disc.extent({0, 1})),
                         [&](glm::vec3 /*point*/) { return glm::vec3(0, params.start_speed, 0); });
    }
  }
  fluid.project();
  start_energy_ = fluid.kinetic_energy();
  free_energy_ = runs_freely(params) ? start_energy_ : 0;
}

void Experiment::watch(const Fluid& fluid, const TankParams& params, std::span<const Shape> obstacles, int ticks) {
  remember_setup(params, obstacles);
  ticks_ += ticks;
  diffused_ += params.solver.viscosity * seconds_at(ticks);
  if (std::exchange(pushed_, false) || !runs_freely(params)) free_energy_ = 0;
  if (free_energy_ == 0 && runs_freely(params)) free_energy_ = fluid.kinetic_energy();
  if (params.setup != FluidSetup::kTunnel) return;
  balance_.weigh(fluid, params.solver, params.start_speed, obstacles, ticks);
  const float behind = disc_ ? disc_->extent({1, 0}) + 4 * disc_->extent({0, 1}) : 0;
  const float sideways = disc_ ? fluid.velocity_at({disc_->centre.x + behind, disc_->centre.y, 0}).y : 0;
  shedding_.add(seconds_at(ticks_), sideways, params.start_speed / 20);
}

double Experiment::reynolds_number(float length) const {
  return params_.solver.viscosity > 0 ? double{params_.start_speed} * length / params_.solver.viscosity : HUGE_VAL;
}

void Experiment::measure(const Fluid& fluid, Readouts& readouts, int view) const {
  if (params_.setup == FluidSetup::kTaylorGreen) measure_decay(fluid, readouts, view);
  if (params_.setup == FluidSetup::kCavity) measure_cavity(fluid, readouts, view);
  if (runs_freely(params_)) measure_energy(fluid, readouts, view);
  if (params_.setup != FluidSetup::kTunnel) return;
  measure_shedding(readouts, view);
  balance_.measure(readouts, view);
}

void Experiment::measure_energy(const Fluid& fluid, Readouts& readouts, int view) const {
  const bool ideal = params_.solver.viscosity == 0 && (params_.setup != FluidSetup::kStirred || params_.drag == 0);
  readouts.add({.key = "energy_kept",
                .label = "Energy kept",
                .meaning = "The kinetic energy over what it was at the start, or after the last push. A fluid with no "
                           "viscosity keeps all of it, so the rest is what the solver has lost.",
                .value = free_energy_ > 0 ? std::optional(fluid.kinetic_energy() / free_energy_) : std::nullopt,
                .expected = if_known(ideal, 1),
                .view = view});
}

void Experiment::measure_decay(const Fluid& fluid, Readouts& readouts, int view) const {
  const glm::dvec2 wavenumber = double{kTau} / glm::dvec2(box_.size());
  const double decay = diffused_ * glm::dot(wavenumber, wavenumber), seconds = seconds_at(ticks_);
  const double energy = fluid.kinetic_energy();
  const bool moving = energy > 0 && start_energy_ > 0;

  const Batch probes = scattered_batch(box_);
  Batch found;
  fluid.sample(probes, kBatch, found);
  const double left = portable::exp(-std::min(decay, 100.0));
  double misses = 0, squares = 0;
  for (std::size_t i = 0; i < kBatch; ++i) {
    const glm::dvec2 exact = glm::dvec2(taylor_green(probes.get(i))) * left;
    const glm::dvec2 miss = glm::dvec2(found.x[i], found.y[i]) - exact;
    misses += glm::dot(miss, miss);
    squares += glm::dot(exact, exact);
  }

  const bool timed = moving && ticks_ > 0;
  readouts.add({.key = "decay_rate",
                .label = "Decay rate",
                .unit = "1/s",
                .meaning = "How fast the speed has fallen since the start. The exact solution's rate is 2νk².",
                .value = timed ? std::optional(portable::log(start_energy_ / energy) / 2 / seconds) : std::nullopt,
                .expected = timed && !disturbed_ ? std::optional(decay / seconds) : std::nullopt,
                .view = view});
  readouts.add({.key = "velocity_error",
                .label = "Error in velocity",
                .meaning = "The RMS difference from the exact solution, over that solution's RMS speed.",
                .value = moving && !disturbed_ ? std::optional(std::sqrt(misses / squares)) : std::nullopt,
                .view = view});
  if (disturbed_) readouts.notes.emplace_back("The vortices were disturbed. Restart to compare them with the theory.");
}

void Experiment::measure_cavity(const Fluid& fluid, Readouts& readouts, int view) const {
  const glm::vec3 size = box_.size();
  const bool driven = params_.start_speed > 0;
  const bool known = is_tabulated(reynolds_number(size.x)) && size.x == size.y && obstacles_ == 0;
  const auto profile = [&](float height) {
    return driven ? double{fluid.velocity_at(box_.min + size * glm::vec3(0.5f, 1 - height, 0)).x} / params_.start_speed
                  : 0;
  };
  double worst = 0;
  for (const auto& [height, expected] : kGhia) worst = std::max(worst, std::abs(profile(height) - expected));
  readouts.add({.key = "centre_velocity",
                .label = "Centre flow / lid speed",
                .meaning = "The velocity along x over the lid's. It settles on that of Ghia, Ghia and Shin 1982.",
                .value = if_known(driven, profile(kGhia[kGhiaCentre].first)),
                .expected = if_known(known, kGhia[kGhiaCentre].second),
                .view = view});
  readouts.add({.key = "profile_error",
                .label = "Centre-line error",
                .meaning = "The largest difference from Ghia's 15 figures on the centre line, over the lid's speed.",
                .value = if_known(known, worst),
                .view = view});
  add_reynolds_number(readouts, reynolds_number(size.x), view);
}

void Experiment::measure_shedding(Readouts& readouts, int view) const {
  const float diameter = disc_ ? 2 * disc_->extent({0, 1}) : 0;
  const std::optional<double> period = shedding_.period();
  const bool sheds = period && disc_ && params_.start_speed > 0;
  readouts.add(
      {.key = "strouhal_number",
       .label = "Strouhal number",
       .meaning = "The rate of shedding times the disc's diameter over the stream's speed. The expected figure "
                  "is for open water; the tunnel's walls raise it a little.",
       .value = sheds ? std::optional(diameter / (*period * params_.start_speed)) : std::nullopt,
       .expected =
           if_known(obstacles_ == 1 && disc_ && !disc_->figure && is_tabulated(reynolds_number(diameter)), kStrouhal),
       .view = view});
  add_reynolds_number(readouts, reynolds_number(diameter), view);
}

}  // namespace whorl
