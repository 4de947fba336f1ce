#include "modes/smoke/smoke_run.h"

namespace whorl::smoke {
namespace {

constexpr int kDyeRows = 180;
constexpr float kDyeCell = 720.0f / kDyeRows;

/// A steady wind of 4 units a tick to the right, and nothing to whirl it.
Player dye_in_wind(std::vector<Setting> settings) {
  settings.insert(settings.end(), {{"smoke.turbulence", "none"s},
                                   {"smoke.warm_up", 0.0},
                                   {"particles.count", 0.0},
                                   {"dye.on", true},
                                   {"dye.resolution", double{kDyeRows}},
                                   {"dye.fade", 0.0},
                                   {"air.wind", pair_of(4, 0)},
                                   {"puff.damping", 0.5},
                                   {"drag.strength", 0.0}});
  return Player(scene_with("smoke", settings));
}

/// The least and the greatest x that has any dye. The first is the greater if there is none.
glm::vec2 dye_span(Player& player) {
  glm::vec2 span(1e9f, -1e9f);
  for (const std::span<const float> row : player.mode().contents().fields) {
    for (std::size_t x = 0; x < row.size(); ++x) {
      const float place = (static_cast<float>(x) + 0.5f) * kDyeCell;
      if (row[x] > 0.3f) span = {std::min(span.x, place), std::max(span.y, place)};
    }
  }
  return span;
}

TEST(CarriedDye, LeavesAnEmitterAtTheSpeedOfTheWind) {
  Player player = dye_in_wind({{"emitters.0.position", pair_of(-0.05, 0.5)}, {"emitters.0.direction", 0.0}});
  player.run_to(10);
  const float front = dye_span(player).y;
  player.run_to(110);
  EXPECT_NEAR(dye_span(player).y - front, 400, 2 * kDyeCell);
}

TEST(CarriedDye, PaintedOnTheWindwardEdgeBlowsAway) {
  Player player = dye_in_wind({{"emitters.0.share", 0.0}});
  drag(player, {0, 200}, {0, 300}, 5);
  ASSERT_LT(dye_span(player).x, kDyeCell);
  player.release_pointer();
  player.run_to(player.tick() + 50);
  EXPECT_NEAR(dye_span(player).x, 200, 4 * kDyeCell);
}

}  // namespace
}  // namespace whorl::smoke
