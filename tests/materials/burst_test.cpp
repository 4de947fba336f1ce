#include "materials/burst.h"

#include <gtest/gtest.h>

#include <cmath>

namespace whorl {
namespace {

constexpr auto kAnywhere = [](glm::vec3 /*point*/) { return true; };

Burst burst_of_one(glm::vec3 place) {
  Burst burst;
  burst.retune({.slots = 16, .dimensions = 2, .shortest_life = 1, .longest_life = 2});
  burst.add(place, 0, Random(1));
  return burst;
}

TEST(Burst, RunsAheadOfTheFlowOnItsStreamline) {
  const auto turning = [](ConstVectors points, std::size_t count, Vectors out) {
    for (std::size_t i = 0; i < count; ++i) out.set(i, {-points[1][i], points[0][i], 0});
  };
  Burst burst = burst_of_one({100, 0, 0});
  double travelled = 0;
  for (int tick = 1; tick <= 30; ++tick) {
    burst.step({turning, kAnywhere}, {.at_birth = 300, .seconds = 0.25f, .calm = 1}, tick);
    travelled += glm::length(burst.motion(0));
  }
  EXPECT_NEAR(glm::length(burst.position(0)), 100, 0.1);
  // The flow's 100 t, and the rush's r₀ τ ln(1 + t/τ).
  const double rushed = 300 * (0.6 + 0.8 * burst.tracer(0).speed_share) * 0.25 * std::log(3.0);
  EXPECT_NEAR(travelled, 50 + rushed, 0.03 * rushed);
}

TEST(Burst, StopsAtASinkAndIsGoneAfterItsLongestLife) {
  const auto draining = [](ConstVectors points, std::size_t count, Vectors out) {
    for (std::size_t i = 0; i < count; ++i) out.set(i, -points.get(i));
  };
  Burst burst = burst_of_one({100, 0, 0});
  double travelled = 0;
  for (int tick = 1; tick <= 120; ++tick) {
    burst.step({draining, kAnywhere}, {.at_birth = 600, .seconds = 9, .calm = 0.01f}, tick);
    travelled += glm::length(burst.motion(0));
  }
  EXPECT_NEAR(travelled, 100, 15);
  EXPECT_FALSE(burst.any_alive());
  EXPECT_EQ(burst.tracer(0).freshness(), 0);
}

TEST(Burst, PressAfterAJumpBrushesOnlyWhereThePointerIs) {
  int bristles = 0;
  brush_along({.position = {900, 500}, .previous = {0, 0}, .down = true}, 5, 1, 1, [&](const Bristle& bristle) {
    ++bristles;
    EXPECT_LT(glm::distance(bristle.place, {900, 500}), 60);
  });
  EXPECT_GT(bristles, 0);
}

}  // namespace
}  // namespace whorl
