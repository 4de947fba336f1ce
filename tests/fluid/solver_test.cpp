#include <gtest/gtest.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <vector>

#include "core/random.h"
#include "core/units.h"
#include "fluid/fluid.h"
#include "fluid/vortex_particles.h"
#include "support/every_machine.h"

namespace whorl {
namespace {

constexpr auto kSphere = [](glm::vec3 point) { return Wall{.distance = 1 - glm::length(point)}; };
constexpr auto kSpin = [](glm::vec3 point) { return glm::cross(glm::vec3(0.3f, 1, 0.2f), point); };
constexpr FluidDomain kSquare{.min = {-1, -1, 0}, .max = {1, 1, 0}};

Fluid globe(int resolution) {
  Fluid fluid;
  fluid.shape({}, resolution, kSphere);
  return fluid;
}

/// Evenly spread through a ball, or a disc if `flat`.
std::vector<glm::vec3> points_within(float radius, std::size_t count, bool flat = false) {
  std::vector<glm::vec3> points;
  for (std::uint32_t i = 0; points.size() < count; ++i) {
    const Random random(5, i);
    const glm::vec3 point(random.between(0, -1, 1), random.between(1, -1, 1), flat ? 0 : random.between(2, -1, 1));
    if (glm::length(point) < 1) points.push_back(point * radius);
  }
  return points;
}

template <typename Field>
double relative_error(const Fluid& fluid, const Field& field, float radius = 1) {
  double error = 0, size = 0;
  for (const glm::vec3 point : points_within(radius, 2000, fluid.dimensions() == 2)) {
    const glm::vec3 wanted = field(point), miss = fluid.velocity_at(point) - wanted;
    error += glm::dot(miss, miss);
    size += glm::dot(wanted, wanted);
  }
  return std::sqrt(error / size);
}

void stir(Fluid& fluid, std::uint32_t seed, float spin) {
  std::vector<Whirl> whirls;
  for (std::uint32_t i = 0; i < 6; ++i) {
    const Random random(seed, i);
    const auto vector = [&](std::uint32_t first) {
      return glm::vec3(random.between(first, -1, 1), random.between(first + 1, -1, 1),
                       random.between(first + 2, -1, 1));
    };
    whirls.push_back({.centre = vector(0) * 0.7f, .spin = vector(3) * spin, .radius = 0.8f});
  }
  fluid.add_whirls(whirls);
}

void run(Fluid& fluid, const FluidParams& params, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) fluid.step(params, kTickSeconds);
}

/// One cold solve for a push that has long waves and short, with nothing else in the step.
SolveReport cold_solve(Fluid& fluid, float tolerance) {
  fluid.step({.tolerance = tolerance}, kTickSeconds, [&] {
    fluid.set_velocity(Zone::everywhere(), [](glm::vec3 p) {
      return glm::vec3(1 + std::sin(9 * p.x + p.y), p.y * p.x + std::sin(40 * p.y), std::cos(3 * p.z + p.x));
    });
  });
  return fluid.last_solve();
}

TEST(Projection, LeavesASolidRotationInTheSphereAlone) {
  Fluid fluid = globe(32);
  fluid.set_velocity(Zone::everywhere(), kSpin);
  fluid.project();
  EXPECT_LT(relative_error(fluid, kSpin, 0.9f), 0.002);
  EXPECT_LT(relative_error(fluid, kSpin), 0.01);
  EXPECT_LT(glm::length(fluid.vorticity_at({0.2f, 0.1f, -0.3f}) - 2.0f * glm::vec3(0.3f, 1, 0.2f)), 0.01f);
  // The mean of |spin × r|²/2 over a unit ball is |spin|²/5.
  EXPECT_NEAR(fluid.kinetic_energy(), 1.13 / 5, 0.003);
}

TEST(Projection, CancelsAUniformPushThatTwentySweepsBarelyTouch) {
  const auto energy_left = [](PressureMethod method) {
    Fluid fluid = globe(32);
    fluid.step({.pressure = method}, kTickSeconds,
               [&] { fluid.set_velocity(Zone::everywhere(), [](glm::vec3) { return glm::vec3(1, 0, 0); }); });
    Readouts readouts;
    fluid.measure(readouts);
    EXPECT_EQ(readouts.notes.size(), method == PressureMethod::kGaussSeidel ? 1U : 0U) << "on not converging";
    return fluid.kinetic_energy() / 0.5;
  };
  EXPECT_LT(energy_left(PressureMethod::kMultigrid), 1e-5);
  EXPECT_GT(energy_left(PressureMethod::kGaussSeidel), 0.4);
}

TEST(Projection, GivesPotentialFlowAroundADisc) {
  constexpr float kRadius = 0.1f;
  FluidDomain domain{.min = {-2, -2, 0}, .max = {2, 2, 0}};
  domain.sides[0] = {Side::Kind::kInflow, {1, 0, 0}};
  domain.sides[1] = {Side::Kind::kOpen};
  Fluid fluid;
  fluid.shape(domain, 255, [](glm::vec3 point) { return Wall{.distance = glm::length(point) - kRadius}; });
  fluid.project();
  for (const float r : {1.2f * kRadius, 2 * kRadius, 5 * kRadius}) {
    EXPECT_NEAR(fluid.velocity_at({0, r, 0}).x, 1 + kRadius * kRadius / (r * r), 0.02);
    EXPECT_NEAR(fluid.velocity_at({-r, 0, 0}).x, 1 - kRadius * kRadius / (r * r), 0.02);
  }
}

TEST(LongMultigrid, TakesAtMostTenIterationsAtAnySize) {
  for (const int resolution : {32, 45, 64, 97, 128}) {
    Fluid fluid = globe(resolution);
    const SolveReport solve = cold_solve(fluid, 1e-5f);
    EXPECT_TRUE(solve.converged);
    EXPECT_LE(solve.iterations, 10) << resolution;
    EXPECT_LE(solve.residual, 1e-5);
    EXPECT_LT(fluid.grid_divergence(), 1e-3) << resolution;
  }
}

TEST(Multigrid, SolvesOddAndOblongGridsWithAnySides) {
  for (const glm::vec3 size : {glm::vec3(1.3f, 1, 0.45f), {0.2f, 1, 1.7f}, {7.7f, 1, 0}, {0.1f, 1, 0}}) {
    for (const Side::Kind kind : {Side::Kind::kSlip, Side::Kind::kOpen}) {
      FluidDomain domain{.min = -size, .max = size};
      domain.sides[1].kind = domain.sides[2].kind = domain.sides[5].kind = kind;
      Fluid fluid;
      fluid.shape(domain, 27, [](glm::vec3 point) { return Wall{.distance = glm::length(point - 0.1f) - 0.25f}; });
      const SolveReport solve = cold_solve(fluid, 1e-5f);
      EXPECT_TRUE(solve.converged);
      EXPECT_LE(solve.iterations, 10) << size.x;
      EXPECT_LT(fluid.grid_divergence(), 1e-3) << size.x;
    }
  }
}

TEST(Inflow, StopsWhereItHasNoWayOut) {
  FluidDomain domain = kSquare;
  domain.sides[0] = {Side::Kind::kInflow, {1, 0, 0}};
  domain.sides[1] = {Side::Kind::kOpen};
  Fluid fluid;
  fluid.shape(domain, 24);
  run(fluid, {}, 3);
  EXPECT_NEAR(fluid.velocity_at({0.9f, 0.3f, 0}).x, 1, 1e-3);
  fluid.shape(domain, 24, [](glm::vec3 point) { return Wall{.distance = std::abs(point.x) - 0.2f}; });
  run(fluid, {}, 3);
  EXPECT_TRUE(fluid.last_solve().converged);
  EXPECT_LT(fluid.kinetic_energy(), 1e-5);
}

TEST(LongViscosity, SlowsASwirlInAStickySphereAtTheRateOfItsBesselMode) {
  constexpr float kRoot = 4.4934f, kViscosity = 0.02f;
  Fluid fluid;
  fluid.shape({}, 32, [](glm::vec3 point) { return Wall{.distance = 1 - glm::length(point), .sticky = true}; });
  fluid.set_velocity(Zone::ball({0, 0, 0}, 1), [](glm::vec3 p) {
    const float x = kRoot * glm::length(p);
    return glm::vec3(p.z, 0, -p.x) * (0.5f * (std::sin(x) / x - std::cos(x)) / (x * x));
  });
  fluid.project();
  const double before = fluid.kinetic_energy();
  run(fluid, {.viscosity = kViscosity}, 2 * kTicksPerSecond);
  EXPECT_NEAR(std::log(before / fluid.kinetic_energy()) / 4 / (kRoot * kRoot * kViscosity), 1, 0.015);
}

TEST(Viscosity, SaysSoWhenItIsTooGreatToSolve) {
  Fluid fluid;
  fluid.shape(kSquare, 64);
  stir(fluid, 1, 5);
  fluid.project();
  const double before = fluid.kinetic_energy();
  run(fluid, {.viscosity = 100}, 20);
  Readouts readouts;
  fluid.measure(readouts);
  ASSERT_EQ(readouts.notes.size(), 1U);
  EXPECT_NE(readouts.notes[0].find("did not converge"), std::string::npos);
  EXPECT_LT(fluid.kinetic_energy(), before / 1000);
}

TEST(Confinement, KeepsAFlowAliveButCannotStartOne) {
  const auto energy_after = [](float confinement, float spin) {
    Fluid fluid = globe(16);
    stir(fluid, 2, spin);
    run(fluid, {.confinement = confinement}, 120);
    return fluid.kinetic_energy();
  };
  EXPECT_GT(energy_after(2, 5), 1.5 * energy_after(0, 5));
  EXPECT_EQ(energy_after(2, 0), 0);
}

TEST(Shape, KeepsTheFlowAtANewResolution) {
  Fluid before = globe(24), after = globe(24);
  for (Fluid* fluid : {&before, &after}) {
    stir(*fluid, 3, 5);
    fluid->project();
  }
  after.shape({}, 37, kSphere);
  EXPECT_EQ(after.cells(), glm::ivec3(37));
  EXPECT_LT(relative_error(after, [&](glm::vec3 point) { return before.velocity_at(point); }), 0.03);
}

TEST(Zone, ReachesTheFacesOfABallAndNoOthers) {
  const ThreadLimit one(1);
  Fluid fluid;
  fluid.shape({}, 40);
  const glm::vec3 centre(0.1f, -0.1f, 0);
  int faces = 0;
  fluid.change_velocity(Zone::ball(centre, 0.8f), [&](glm::vec3 point, int /*axis*/, float value) {
    EXPECT_LT(glm::distance(point, centre), 0.8001f);
    ++faces;
    return value;
  });
  EXPECT_NEAR(faces / (3 * 4 * kPi / 3 * 0.512 * 8000), 1, 0.02);
}

TEST(ShellDrag, BringsTheFluidAlongTheSphereAsItsFormulaSays) {
  const ShellDrag drag{.inner_radius = 0.77f, .slide = {1, -2, 0.5f}, .spin = {0.3f, 0.7f, -1}, .share = 0.4f};
  Fluid dragged = globe(20), blended = globe(20);
  dragged.drag_shell(drag);
  blended.blend_velocity(
      Zone::everywhere(),
      [&](glm::vec3 p) { return drag.slide - p * glm::dot(p, drag.slide) / glm::dot(p, p) + glm::cross(drag.spin, p); },
      [&](glm::vec3 p) { return glm::length(p) > drag.inner_radius ? drag.share : 0; });
  for (Fluid* fluid : {&dragged, &blended}) fluid->project();
  EXPECT_LT(relative_error(dragged, [&](glm::vec3 point) { return blended.velocity_at(point); }), 1e-3);
}

TEST(Viscosity, IsAsAccurateInAThinFluidAsInAThickOne) {
  for (const float viscosity : {5e-4f, 4e-3f, 0.01f, 0.1f}) {
    Fluid fluid;
    fluid.shape(kSquare, 32);
    fluid.set_velocity(Zone::everywhere(), [](glm::vec3 p) {
      return 1e-3f *
             glm::vec3(std::sin(kPi * p.x) * std::cos(kPi * p.y), -std::cos(kPi * p.x) * std::sin(kPi * p.y), 0);
    });
    fluid.project();
    const double before = fluid.kinetic_energy();
    run(fluid, {.viscosity = viscosity}, kTicksPerSecond);
    EXPECT_NEAR(std::log(before / fluid.kinetic_energy()) / (4 * kPi * kPi * viscosity), 1, 0.025) << viscosity;
  }
}

TEST(Sampling, HasNoDivergenceBetweenTheFacesAndLittleFlowThroughTheWall) {
  Fluid fluid = globe(32);
  stir(fluid, 4, 5);
  fluid.project();
  double divergence = 0, slope = 0, through = 0, along = 0;
  for (const glm::vec3 point : points_within(0.9f, 500)) {
    float sum = 0;
    for (int axis = 0; axis < 3; ++axis) {
      glm::vec3 step(0);
      step[axis] = 0.002f;
      const float change = (fluid.velocity_at(point + step) - fluid.velocity_at(point - step))[axis];
      sum += change;
      slope += change * change;
    }
    divergence += sum * sum;
    const glm::vec3 normal = glm::normalize(point), velocity = fluid.velocity_at(normal);
    through += std::pow(glm::dot(velocity, normal), 2);
    along += glm::dot(velocity, velocity);
  }
  EXPECT_LT(std::sqrt(divergence / slope), 0.002);
  // Copying the nearest velocity into the wall would let through about 6%.
  EXPECT_LT(std::sqrt(through / along), 0.04);
}

TEST(Sampling, IsSafeAtAnyPoint) {
  for (const FluidDomain& domain : {FluidDomain{}, kSquare}) {
    Fluid fluid;
    fluid.shape(domain, 12);
    stir(fluid, 5, 5);
    fluid.project();
    for (const float far : {-3e38f, -1.1f, 1.1f, 3e38f}) {
      EXPECT_EQ(fluid.velocity_at(glm::vec3(far)), fluid.velocity_at(glm::vec3(far < 0 ? -2.0f : 2.0f)));
      EXPECT_TRUE(std::isfinite(fluid.vorticity_at({far, -far, far}).z));
    }
  }
}

TEST(LongStability, NoSettingBlowsUpUnderViolentStirring) {
  for (std::uint32_t trial = 0; trial < 32; ++trial) {
    const Random random(9, trial);
    const auto pick = [&](std::uint32_t purpose, int count) { return static_cast<int>(random.bits(purpose) % count); };
    FluidDomain domain = trial % 2 == 0 ? kSquare : FluidDomain{};
    for (std::uint32_t i = 0; i < 6; ++i) domain.sides[i].kind = static_cast<Side::Kind>(pick(i, 4));
    const FluidParams params{.viscosity = std::array{0.0f, 0.01f, 100.0f}[pick(6, 3)],
                             .confinement = static_cast<float>(20 * pick(7, 2)),
                             .pressure = static_cast<PressureMethod>(pick(8, 2)),
                             .advection = static_cast<AdvectionMethod>(pick(9, 2)),
                             .sweeps = 1 + pick(10, 20)};
    Fluid fluid;
    fluid.shape(domain, 8 + pick(11, 8), [&](glm::vec3 point) {
      return Wall{.distance = glm::length(point - random.unit(12)) - 0.6f, .sticky = pick(13, 2) == 0};
    });
    for (std::uint32_t tick = 0; tick < 60; ++tick) {
      fluid.step(params, kTickSeconds, [&] { stir(fluid, tick, 1000); });
      ASSERT_TRUE(fluid.last_solve().converged || params.pressure == PressureMethod::kGaussSeidel) << trial;
    }
    const double stirred = fluid.kinetic_energy();
    run(fluid, params, 300);
    EXPECT_LT(fluid.kinetic_energy(), stirred / 2) << trial;
  }
}

TEST(LongStability, AFlowPastPostsWithNoViscosityNeverGainsEnergy) {
  Fluid fluid;
  fluid.shape({}, 20, [](glm::vec3 p) {
    const float to_posts =
        glm::length(glm::vec3(std::abs(p.x) - 0.45f, std::max(p.y, 0.0f), std::abs(p.z - 0.1f) - 0.3f));
    return Wall{.distance = std::min({1 - glm::length(p), p.y + 0.47f, to_posts - 0.15f})};
  });
  fluid.set_velocity(Zone::everywhere(), [](glm::vec3 p) { return glm::vec3(p.z, 0, -p.x); });
  fluid.project();
  for (int stretch = 0; stretch < 6; ++stretch) {
    const double before = fluid.kinetic_energy();
    run(fluid, {}, 5 * kTicksPerSecond);
    EXPECT_LT(fluid.kinetic_energy(), before) << stretch;
  }
}

TEST(Fluid, GivesTheSameBitsOnEveryMachine) {
  for (const FluidDomain& domain : {FluidDomain{}, kSquare}) {
    expect_same_on_every_machine([&] {
      Fluid fluid;
      fluid.shape(domain, domain == kSquare ? 203 : 37, kSphere);
      for (std::uint32_t tick = 0; tick < 3; ++tick) {
        const FluidParams params{
            .viscosity = 0.002f, .confinement = 2, .pressure = static_cast<PressureMethod>(tick != 1)};
        fluid.step(params, kTickSeconds, [&] {
          stir(fluid, tick, 5);
          fluid.drag_shell({.inner_radius = 0.8f, .slide = {1, 2, 3}, .spin = {0, 0, 1}, .share = 0.1f});
        });
      }
      std::vector<glm::vec3> samples = points_within(1.1f, 1001);
      fluid.sample(samples, samples);
      return std::pair(samples, fluid.kinetic_energy());
    });
  }
}

/// The share of the vorticity that is not that of a solid rotation.
double turbulence(const Fluid& fluid) {
  double stray = 0;
  for (const glm::vec3 point : points_within(0.6f, 300)) {
    stray += std::pow(glm::length(fluid.vorticity_at(point) - fluid.vorticity_at({0, 0, 0})), 2);
  }
  return std::sqrt(stray / 300);
}

TEST(VortexParticles, MakeTurbulenceWhereConfinementHasNothingToAmplify) {
  const auto turbulence_with = [](int count) {
    // A uniform stream has no vorticity at all.
    FluidDomain domain;
    domain.sides[0] = {Side::Kind::kInflow, {0.5f, 0, 0}};
    domain.sides[1] = {Side::Kind::kOpen};
    Fluid fluid;
    fluid.shape(domain, 20);
    fluid.project();
    VortexParticles vortices;
    vortices.set_capacity(count);
    for (const glm::vec3 point : points_within(0.7f, 20)) {
      vortices.add({.position = point, .spin = glm::vec3(point.y, point.z, point.x) * 20.0f, .radius = 0.3f});
    }
    for (int tick = 0; tick < 40; ++tick) {
      fluid.step({.confinement = 3}, kTickSeconds, [&] { vortices.stir(fluid, kTickSeconds); });
      vortices.advance(fluid, kTickSeconds);
    }
    return turbulence(fluid);
  };
  EXPECT_LT(turbulence_with(0), 1e-3);
  EXPECT_GT(turbulence_with(20), 0.5);
}

TEST(VortexParticles, AreCarriedAndTurnedByTheFlowUntilTheirLifeEnds) {
  Fluid fluid = globe(24);
  fluid.set_velocity(Zone::everywhere(), [](glm::vec3 p) { return glm::vec3(-p.y, p.x, 0) * (kPi / 2); });
  fluid.project();
  VortexParticles vortices;
  vortices.set_capacity(1);
  vortices.add({.position = {0.5f, 0, 0}, .spin = {3, 0, 0}, .lifetime = 1.01f});
  for (int tick = 0; tick < kTicksPerSecond; ++tick) vortices.advance(fluid, kTickSeconds);
  ASSERT_EQ(vortices.particles().size(), 1U);
  EXPECT_LT(glm::distance(vortices.particles()[0].position, {0, 0.5f, 0}), 0.005f);
  EXPECT_LT(glm::distance(vortices.particles()[0].spin, {0, 3, 0}), 0.03f);
  vortices.advance(fluid, kTickSeconds);
  EXPECT_TRUE(vortices.particles().empty());
}

}  // namespace
}  // namespace whorl
