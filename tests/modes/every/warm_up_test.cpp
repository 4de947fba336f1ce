// A warm-up that is asked for is done in full. Only the automatic one is shortened, and it says so.
#include "scene/scene_file.h"
#include "support/run.h"

namespace whorl {
namespace {

bool says_it_was_shortened(Player& player) {
  Readouts readouts;
  player.measure(readouts);
  return std::ranges::any_of(readouts.notes, [](const std::string& note) { return note.find("warm_up") != note.npos; });
}

// Each of these was too costly for the released build, which gave both lengths the same, shorter warm-up.
TEST(LongWarmUp, IsDoneInFullForALargeSceneUnlessItIsAutomatic) {
  struct Case {
    std::string mode;
    std::vector<Setting> costly;
    double seconds;
  };
  for (const Case& one : {Case{"smoke", {{"particles.count", 20000.0}, {"vortex.count", 1000.0}}, 1.2},
                          Case{"surface", {{"particles.count", 25001.0}}, 0.1}}) {
    const std::string& mode = one.mode;
    const double seconds = one.seconds;
    const auto started = [&](const std::string& key, double length) {
      Scene scene = scene_with(mode, one.costly);
      scene.settings.push_back({mode + key, length});
      return Player(scene);
    };
    Player asked = started(".warm_up", seconds), automatic = started(".auto_warm_up", seconds);
    EXPECT_NE(asked.state_hash(), started(".warm_up", seconds + 0.1).state_hash()) << mode;
    EXPECT_FALSE(says_it_was_shortened(asked)) << mode;
    EXPECT_EQ(automatic.state_hash(), started(".auto_warm_up", seconds + 0.1).state_hash()) << mode;
    EXPECT_TRUE(says_it_was_shortened(automatic)) << mode;
  }
}

TEST(WarmUpOfAnOldFile, IsShortenedAsItWas) {
  Player old(parse_take("format = 2\nmode = 'surface'\nsurface.warm_up = 2\nparticles.count = 25001", "a.toml").last());
  Player none(scene_with("surface", {{"particles.count", 25001.0}, {"surface.warm_up", 0.0}}));
  EXPECT_EQ(old.state_hash(), none.state_hash());
}

}  // namespace
}  // namespace whorl
