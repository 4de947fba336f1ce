// What Silk and smoke promise of their streaklines.
#include "materials/streaks.h"

#include <gtest/gtest.h>

#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;

std::span<const Streaklines::Point> points_of(Player& player) { return player.mode().contents().streaklines; }

TEST(StreaksInModes, ShowAtOnceEnterTheHashAndLeaveNoTraceWhenSwitchedOff) {
  for (const char* mode : {"silk", "smoke"}) {
    const Scene scene = shrunk(preset(mode), 200);
    Player plain(scene), streaked(scene);
    EXPECT_TRUE(points_of(plain).empty());
    streaked.set("streaks.on", true);
    EXPECT_GT(points_of(streaked).size(), 100U) << mode;
    for (Player* player : {&plain, &streaked}) player->run_to(6);
    EXPECT_NE(streaked.state_hash(), plain.state_hash());
    streaked.set("streaks.on", false);
    EXPECT_EQ(streaked.state_hash(), plain.state_hash());
  }
}

// v = d v + (1 − d) wind + gravity settles at wind + gravity / (1 − d).
TEST(StreaksInModes, SmokesDyeMovesAsAPuffWouldSettle) {
  Player player(shrunk(scene_with("smoke/ink", {{"smoke.turbulence", "none"s},
                                                {"smoke.warm_up", 0.0},
                                                {"puff.damping", 0.8},
                                                {"air.gravity", 0.1},
                                                {"air.wind", std::vector{2.0, 0.0}}})));
  player.step();
  int moved = 0;
  for (const Streaklines::Point& point : points_of(player)) {
    if (point.age < 1) continue;
    ASSERT_LT(glm::distance(point.motion, {2, 0.5f}), 1e-3);
    ++moved;
  }
  EXPECT_GT(moved, 100);
}

}  // namespace
}  // namespace whorl
