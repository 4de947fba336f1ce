// The second-order scheme among random walls and sides, and under violent drags.
#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "core/random.h"
#include "core/units.h"
#include "fluid/fluid.h"
#include "support/every_machine.h"

namespace whorl {
namespace {

/// A box of height 1 with balls in it. All of it comes from the seed.
struct RandomTank {
  RandomTank(std::uint32_t its_seed, bool is_3d, bool closed) : seed(its_seed) {
    const Random random(seed, 0);
    domain = {.min = glm::vec3(0), .max = {random.between(0, 0.7f, 2), 1, is_3d ? 1 : 0}};
    for (std::uint32_t side = 0; side < 6; ++side) {
      const auto kind = static_cast<Side::Kind>(random.bits(1 + side) % (closed ? 2 : 4));
      glm::vec3 velocity(0);
      const bool blows = kind == Side::Kind::kInflow;
      if (!closed)
        velocity[blows ? side / 2 : (side / 2 + 1) % 2] = random.unit(10 + side) * (side % 2 == 0 ? 1.5f : -1.5f);
      domain.sides[side] = {kind, kind == Side::Kind::kOpen ? glm::vec3(0) : velocity};
    }
    resolution = 12 + static_cast<int>(random.bits(20) % (is_3d ? 8 : 50));
    params = {.viscosity = random.unit(21) < 0.7f ? 0 : 1e-4f, .tolerance = random.unit(22) < 0.5f ? 1e-3f : 1e-2f};
    shape(0);
  }

  [[nodiscard]] glm::vec3 place(const Random& random) const {
    return domain.max * glm::vec3(random.unit(0), random.unit(1), random.unit(2));
  }

  void shape(float slid) {
    fluid.shape(domain, resolution, [&](glm::vec3 point) {
      Wall wall{.sticky = seed % 3 != 0};
      for (std::uint32_t ball = 0; ball < seed % 4; ++ball) {
        const Random random(seed, ball, 1);
        wall.distance = std::min(wall.distance, glm::distance(point, place(random) + glm::vec3(slid, 0, 0)) -
                                                    random.between(3, 0.03f, 0.25f));
      }
      return wall;
    });
  }

  /// Jerks at the fastest speed that a pointer can give, to a new place every few ticks.
  void drag(std::uint32_t tick) {
    const Random random(seed, tick / 4, 2);
    const glm::vec3 way = glm::normalize(place(Random(seed, tick / 4, 3)) - domain.max / 2.0f);
    fluid.step(params, kTickSeconds, [&] {
      fluid.set_velocity(Zone::ball(place(random), random.between(3, 0.05f, 0.3f)),
                         [&](glm::vec3) { return kFastest * way; });
    });
  }

  static constexpr float kFastest = 2;
  std::uint32_t seed;
  FluidDomain domain;
  int resolution = 0;
  FluidParams params;
  Fluid fluid;
};

TEST(LongSecondOrder, GainsNoEnergyInAClosedBoxWithNoForce) {
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    RandomTank tank(seed, seed % 5 == 0, true);
    for (std::uint32_t tick = 0; tick < 40; ++tick) tank.drag(tick);
    double least = tank.fluid.kinetic_energy(), gain = 0;
    ASSERT_GT(least, 0) << "seed " << seed;
    for (int tick = 0; tick < 400; ++tick) {
      tank.fluid.step(tank.params, kTickSeconds);
      gain = std::max(gain, tank.fluid.kinetic_energy() / least - 1);
      least = std::min(least, tank.fluid.kinetic_energy());
    }
    EXPECT_LE(gain, 0.02) << "seed " << seed;
  }
}

TEST(LongSecondOrder, BlowsNothingUpWithAnySidesAndMovingWalls) {
  for (std::uint32_t seed = 0; seed < 80; ++seed) {
    RandomTank tank(seed, seed % 5 == 0, false), plain = tank;
    plain.params.advection = AdvectionMethod::kMacCormack;
    // A narrow way out makes a fast jet under any scheme.
    const auto most_energy = [seed](RandomTank& one) {
      double most = 0;
      for (std::uint32_t tick = 0; tick < 240; ++tick) {
        if (seed % 2 == 1 && tick > 30 && tick < 45) one.shape(0.01f * static_cast<float>(tick - 30));
        tick < 60 ? one.drag(tick) : one.fluid.step(one.params, kTickSeconds);
        most = one.fluid.kinetic_energy() <= most ? most : one.fluid.kinetic_energy();
      }
      return most;
    };
    EXPECT_LE(most_energy(tank), std::max(2 * most_energy(plain), 0.5 * RandomTank::kFastest * RandomTank::kFastest))
        << "seed " << seed;
  }
}

TEST(SecondOrder, GivesTheSameBitsEverywhereAndAfterASnapshot) {
  for (const std::uint32_t seed : {5, 7, 10, 14}) {
    const auto energy_after = [seed](bool snapshot) {
      RandomTank tank(seed, seed % 5 == 0, false);
      for (std::uint32_t tick = 0; tick < 8; ++tick) {
        tank.drag(tick);
        if (!snapshot || tick != 4) continue;
        const Fluid::Moment moment = tank.fluid.set_aside();
        tank.shape(0);
        tank.fluid.resume(moment);
      }
      return tank.fluid.kinetic_energy();
    };
    expect_same_on_every_machine([&] { return energy_after(false); });
    EXPECT_EQ(energy_after(true), energy_after(false)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace whorl
