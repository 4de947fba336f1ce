#include "modes/smoke/vortices.h"

#include <cmath>
#include <glm/geometric.hpp>

#include "materials/lives.h"
#include "support/every_machine.h"

namespace whorl::smoke {
namespace {

Movers one_mover(glm::vec3 position, glm::vec3 velocity = glm::vec3(0)) {
  Movers movers;
  movers.resize(1);
  movers.place(0, position, velocity);
  return movers;
}

/// Released vortices, alone in the air. They live so long that a test from mid-life sees no fading.
class LooseVortices : public testing::Test {
 protected:
  void start(const VortexRules& rules) {
    vortices.reset(1, 0, false);
    vortices.retune({}, {}, rules, nozzles);
  }
  void release(glm::vec3 position, float spin, glm::vec3 velocity = glm::vec3(0)) {
    vortices.release({.position = position,
                      .velocity = velocity,
                      .spin = {0, 0, spin},
                      .scale = kScale,
                      .life = {.age = 500'000, .length = 1'000'000}});
  }
  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) vortices.step(air, nozzles);
  }

  static constexpr float kScale = 400;
  static constexpr float kSpin = 0.1f;
  static constexpr float kApart = 60;
  /// ω r / (1 + r²/scale)
  static constexpr float kInduced = kSpin * kApart / (1 + kApart * kApart / kScale);
  Nozzles nozzles;
  Air air;
  Vortices vortices;
};

TEST_F(LooseVortices, AnOppositePairTravelsStraight) {
  start({.mutual = 1});
  release({0, -kApart / 2, 0}, -kSpin);
  release({0, kApart / 2, 0}, kSpin);
  run(600);
  for (const Vortex& vortex : vortices.all()) {
    EXPECT_NEAR(vortex.position.x, 600 * kInduced, 0.05);
    EXPECT_NEAR(std::abs(vortex.position.y), kApart / 2, 1e-3);
  }
}

TEST_F(LooseVortices, ALikePairOrbits) {
  start({.mutual = 1});
  release({kApart / 2, 0, 0}, kSpin);
  release({-kApart / 2, 0, 0}, kSpin);
  run(600);
  const float angle = 600 * kInduced / (kApart / 2);
  const glm::vec3 expected = glm::vec3(std::cos(angle), std::sin(angle), 0) * (kApart / 2);
  EXPECT_LT(glm::distance(vortices.all()[0].position, expected), 0.1);
  EXPECT_LT(glm::distance(vortices.all()[1].position, -expected), 0.1);
}

TEST_F(LooseVortices, IgnoreOneAnotherUnlessAsked) {
  start({});
  release({0, 0, 0}, kSpin);
  release({kApart, 0, 0}, kSpin);
  run(60);
  EXPECT_EQ(vortices.all()[0].position, glm::vec3(0));
}

TEST_F(LooseVortices, BounceOffTheFloorAndObstacles) {
  const Body disc{.centre = {300, -500, 0}, .radius = 50};
  air = {.bodies = {&disc, 1}, .floor = 100};
  start({.bounce = 0.5f});
  release({0, 0, 0}, kSpin, {1, 4, 0});
  release({0, -500, 0}, kSpin, {4, 0, 0});
  run(100);
  EXPECT_EQ(vortices.all()[0].velocity, glm::vec3(1, -2, 0));
  EXPECT_LT(glm::distance(vortices.all()[1].velocity, {-2, 0, 0}), 1e-5);
}

TEST_F(LooseVortices, AreKnockedAheadByAMovingBody) {
  Body disc{.centre = {-100, 0, 0}, .velocity = {3, 0, 0}, .radius = 50};
  air.bodies = {&disc, 1};
  start({.bounce = 1});
  release({0, 0, 0}, kSpin);
  for (int i = 0; i < 30; ++i, disc.centre += disc.velocity) run(1);
  EXPECT_NEAR(vortices.all()[0].velocity.x, 6, 1e-4);
}

TEST_F(LooseVortices, KeepTheirIdsWhenTheOldestMakesRoom) {
  start({});
  for (std::size_t i = 0; i < Vortices::kMostLoose; ++i) release({i, 0, 0}, kSpin);
  const Vortex second = vortices.all()[1];
  release({-1, 0, 0}, kSpin);
  ASSERT_EQ(vortices.all().size(), Vortices::kMostLoose);
  EXPECT_EQ(vortices.all()[0].id, second.id);
  EXPECT_EQ(vortices.all()[0].position, second.position);
}

TEST(VortexBlend, EachWeightingFollowsItsFormula) {
  const VortexSample vortex{.velocity = {1, 0, 0}, .scale = 100, .gain = 0.5f};
  for (const float r : {0.0f, 5.0f, 10.0f, 17.0f, 40.0f, 1e5f}) {
    const double q = r * r / 100.0;
    const double root = std::max(1 - (1 - std::sqrt(0.5)) * q, 0.0);
    const double expected[] = {1 / (1 + q), 1 / (1 + q * q), std::exp2(-q), root * root};
    for (int weighting = 0; weighting < 4; ++weighting) {
      Movers mover = one_mover({0, r, 0});
      blend_toward({&vortex, 1}, {.weighting = static_cast<Weighting>(weighting)}, mover.block(0, 1, false));
      EXPECT_NEAR(mover.velocity(0).x, 0.5 * expected[weighting], 1e-6) << "weighting " << weighting << " at " << r;
    }
  }
}

TEST(VortexBlend, TurnByTheCrossProductIn3DAndPullTowardTheAxis) {
  const VortexSample vortex{
      .position = {1, 2, 3}, .velocity = {0.5f, -1, 2}, .spin = {0.02f, -0.03f, 0.06f}, .scale = 500};
  const glm::vec3 r(10, -20, 5);
  const glm::vec3 velocity(3, 2, 1);
  const glm::vec3 axis = glm::normalize(vortex.spin);
  for (const float pull : {0.0f, 0.5f}) {
    Movers mover = one_mover(vortex.position + r, velocity);
    blend_toward({&vortex, 1}, {.pull = pull}, mover.block(0, 1, true));
    const glm::vec3 target =
        glm::cross(vortex.spin, r) + vortex.velocity - pull * 0.07f * (r - axis * glm::dot(axis, r));
    EXPECT_LT(glm::distance(mover.velocity(0), velocity + (target - velocity) / (1 + 525.0f / 500)), 1e-5);
  }
}

TEST(VortexBlend, BlendSpinLikeVelocity) {
  const VortexSample vortex{.spin = {0, 0, 0.2f}, .scale = 100};
  Movers mover = one_mover({10, 0, 0});
  for (int i = 0; i < 3; ++i) blend_toward({&vortex, 1}, {.spin = 1}, mover.block(0, 1, false));
  EXPECT_NEAR(mover.spin(0), 0.2 * (1 - 0.125), 1e-6);
}

TEST(VortexBlend, GiveTheSameBitsOnEveryMachine) {
  const Body disc{.centre = {5, 5, 0}, .velocity = {1, 0, 0}, .radius = 20};
  const Shock shock{.radius = 30, .push = 1};
  const Air air{0.97f, {1, 2, 0}, 0.1f, {&disc, 1}, {&shock, 1}, 60};
  const std::vector<VortexSample> vortices = {{{1, 2, 3}, {1, 0, 1}, {0.1f, 0.05f, -0.1f}, 900, 0.7f},
                                              {.spin = {0, 0, 0.2f}}};
  expect_same_on_every_machine([&] {
    std::vector<glm::vec3> results;
    for (std::uint32_t variant = 0; variant < 8; ++variant) {
      Movers movers;
      movers.resize(101);
      for (std::uint32_t i = 0; i < 101; ++i) movers.place(i, 70.0f * random_direction(Random(i), 0, true), {1, 0, 0});
      const MoverBlock block = movers.block(0, 101, variant >= 4);
      blow(air, block);
      blend_toward(vortices, {static_cast<Weighting>(variant % 4), 0.1f, 0.5f}, block);
      travel(air, 2, 0.5f, block);
      induce(vortices, static_cast<Weighting>(variant % 4), block);
      for (std::size_t i = 0; i < 101; ++i) results.insert(results.end(), {movers.position(i), movers.velocity(i)});
    }
    return results;
  });
}

TEST(Air, PartsAroundADiscAsPotentialFlowDoes) {
  const Body disc{.radius = 50};
  const auto wind_at = [&](glm::vec3 point) {
    Movers mover = one_mover(point);
    blow({.damping = 0, .wind = {3, 0, 0}, .bodies = {&disc, 1}}, mover.block(0, 1, false));
    return mover.velocity(0);
  };
  EXPECT_LT(glm::length(wind_at({-50, 0, 0})), 1e-5);
  EXPECT_NEAR(wind_at({0, 50, 0}).x, 6, 1e-5);
  EXPECT_NEAR(glm::dot(wind_at({30, 40, 0}), {30, 40, 0}), 0, 1e-3);
}

}  // namespace
}  // namespace whorl::smoke
