// What the schemes keep of the fluid's energy, and what carrying keeps of the dye.
#include <gmock/gmock.h>

#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;

/// How far apart the two places are that turn fastest, in a box of side 2π. They are point symmetric.
float distance_of_cores(Player& player) {
  glm::vec2 core(0);
  float most = 0;
  for (int i = 0; i < 120 * 120; ++i) {
    const glm::vec3 at(6 * (i % 120), 6 * (i / 120), 0), dx(3, 0, 0), dy(0, 3, 0);
    const float curl = velocity_at(player, at + dx).y - velocity_at(player, at - dx).y -
                       velocity_at(player, at + dy).x + velocity_at(player, at - dy).x;
    if (curl > most) core = at;
    most = std::max(most, curl);
  }
  return 2 * glm::distance(core, glm::vec2(360)) * kTau / 720;
}

TEST(LongVortexPair, PartsAtSecondOrderAndMergesUnderMacCormack) {
  Player second(scene_with("dye/vortex-pair", {{"dye.resolution", 16.0}}));
  EXPECT_NEAR(distance_of_cores(second), 0.81, 0.15);
  second.run_to(300);
  EXPECT_THAT(readout(second, "energy_kept"), testing::AllOf(testing::Ge(0.97), testing::Le(1.02)));
  EXPECT_GT(distance_of_cores(second), 2);

  Player first(scene_with("dye/vortex-pair", {{"dye.resolution", 16.0}, {"fluid.advection", "maccormack"s}}));
  first.run_to(300);
  EXPECT_NEAR(readout(first, "energy_kept"), 0.80, 0.02);
  EXPECT_LT(distance_of_cores(first), 0.5);
}

TEST(LongLeapfrog, KeepsNineTenthsForThirtyOfItsSeconds) {
  // The preset plays at twice its own speed.
  Player player(scene_with("dye/leapfrog", {{"dye.resolution", 16.0}, {"fluid.resolution", 256.0}}));
  player.run_to(900);
  EXPECT_THAT(readout(player, "energy_kept"), testing::AllOf(testing::Ge(0.90), testing::Le(1.02)));
}

TEST(SchemeButton, GoesRoundAllThree) {
  BoundMode bound(shrunk(preset("dye/vortex-pair")));
  std::vector<std::string> schemes;
  for (int press = 0; press < 3; ++press) {
    const Action action = bound.mode().guide().actions.at(0);
    EXPECT_TRUE(action.restarts);
    bound.params().set(action.settings.at(0).key, action.settings.at(0).value);
    schemes.push_back(value_text(bound.params().at("fluid.advection").get()));
  }
  EXPECT_THAT(schemes, testing::ElementsAre("maccormack", "semi-lagrangian", "second-order"));
}

TEST(LongDyeTotal, StaysWithinOnePercentThroughAMinuteOfStirring) {
  const auto worst = [](bool conserves, int seconds) {
    Player player(scene_with("dye", {{"dye.fade", 0.0},
                                     {"dye.resolution", 180.0},
                                     {"fluid.resolution", 64.0},
                                     {"dye.conserve", conserves},
                                     {"dye.warm_up", 0.0},
                                     {"source.kind", "none"s}}));
    drag(player, {200, 300}, {1000, 420}, 40);
    player.set("brush.density", 0.0);
    double most = 0;
    for (int second = 0; second < seconds; ++second) {
      drag(player, {second % 2 * 1000 + 100, 100 + second * 97 % 500}, {640, 360}, 59);
      most = std::max(most, std::abs(readout(player, "dye_total") - 1));
    }
    return most;
  };
  EXPECT_LT(worst(true, 60), 0.01);
  EXPECT_GT(worst(false, 12), 0.01);
}

}  // namespace
}  // namespace whorl
