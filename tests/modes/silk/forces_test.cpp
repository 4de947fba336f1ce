// The energy of the stirred tank, and the forces in the tunnel.
#include <gmock/gmock.h>

#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;

TEST(LongStirredTank, KeepsFourFifthsOfItsEnergyForTenSeconds) {
  Player player(scene_with(
      "silk/fluid", {{"particles.count", 1.0}, {"fluid.forcing", 0.0}, {"fluid.viscosity", 0.0}, {"fluid.drag", 0.0}}));
  drag(player, {300, 360}, {900, 250}, 44);
  drag(player, {900, 250}, {400, 500}, 44);
  player.point({.position = {400, 500}});
  const double stirred = readout(player, "kinetic_energy");
  player.run_to(player.tick() + 600);
  EXPECT_THAT(readout(player, "kinetic_energy") / stirred, testing::AllOf(testing::Gt(0.8), testing::Lt(1)));
  EXPECT_NEAR(readout(player, "energy_kept"), readout(player, "kinetic_energy") / stirred, 1e-6);
}

struct Weighing {
  double drag = 0, lift = 0;
  /// The ticks at which the lift rose through 0.
  std::vector<std::int64_t> rises;
};

Weighing weigh(Player& player, std::int64_t from, std::int64_t to) {
  Weighing mean;
  double last = 1;
  for (player.run_to(from); player.tick() < to; player.run_to(player.tick() + 2)) {
    const double lift = readout(player, "lift_coefficient"), share = 2.0 / static_cast<double>(to - from);
    mean.drag += share * readout(player, "drag_coefficient");
    mean.lift += share * lift;
    if (std::exchange(last, lift) < 0 && lift >= 0) mean.rises.push_back(player.tick());
  }
  return mean;
}

TEST(LongCylinderForces, AreADragOfAboutOneAndAHalfAndALiftThatSwingsWithTheShedding) {
  Player player(scene_with("silk/cylinder", {{"particles.count", 0.0}, {"streaks.on", false}}));
  const Weighing mean = weigh(player, 600, 1200);
  EXPECT_THAT(mean.drag, testing::AllOf(testing::Ge(1.3), testing::Le(1.7)));
  ASSERT_GE(mean.rises.size(), 4U);
  const double period = seconds_at(mean.rises.back() - mean.rises.front()) / static_cast<double>(mean.rises.size() - 1);
  EXPECT_NEAR(90 / (period * 270), readout(player, "strouhal_number"), 0.004);
}

TEST(LongWingLift, IsNoneWhenLevelAndOppositeAtOppositeAngles) {
  const auto lift_at = [](double angle) {
    Player player(scene_with("silk/wing", {{"streaks.on", false}, {"shapes.0.angle", angle}}));
    return weigh(player, 480, 720).lift;
  };
  const double raised = lift_at(6);
  // Thin-airfoil theory's 2π α is the most that there can be.
  EXPECT_THAT(raised, testing::AllOf(testing::Gt(0.15), testing::Lt(kTau * 6 * kDegree)));
  EXPECT_NEAR(lift_at(-6), -raised, 0.03);
  EXPECT_NEAR(lift_at(0), 0, 0.02);
}

TEST(WingPlot, AppearsOnceTheWingHasBeenTurned) {
  Player player(scene_with("silk/wing", {{"streaks.on", false}, {"fluid.resolution", 32.0}}));
  const auto labels = [&] {
    player.run_to(player.tick() + 305);
    DrawList list;
    player.describe(list);
    return list.views[0].labels.size();
  };
  EXPECT_EQ(labels(), 0U);
  player.set("shapes.0.angle", 12.0);
  EXPECT_GT(labels(), 0U);
}

}  // namespace
}  // namespace whorl
