// Sound in scenes and takes.
#include <gmock/gmock.h>

#include "scene/link.h"
#include "scene/scene_file.h"
#include "support/errors.h"
#include "support/run.h"
#include "support/test_sounds.h"

namespace whorl {
namespace {

using testing::HasSubstr;
using testing::Not;

Soundtrack two_drums() {
  return Soundtrack(TestSound(1).hit(Drum::kKick, 0.1).hit(Drum::kHat, 0.3).song("/home/ann/secret song.wav"));
}

Take played(const Segment& segment, std::int64_t ticks = 24) {
  Player player(segment);
  player.run_to(ticks);
  return player.take();
}

class ModeWithSound : public testing::TestWithParam<std::string> {
 protected:
  Scene scene_ = warmed_for(0.1, shrunk(preset(GetParam()), 200));
};

TEST_P(ModeWithSound, ReplaysToItsHashWithNoSong) {
  const Take take = played({.scene = scene_, .sound = two_drums()});
  for (const Take& stored : {parse_take(take_text(take), "a.toml"), read_link(make_link(take, "")).value().take})
    EXPECT_EQ(played(events_of(stored.last())).last().hash, take.last().hash);
}

TEST_P(ModeWithSound, IsAsInSilenceWhenItsAmountIsZero) {
  scene_.settings.push_back({"sound.amount", 0.0});
  EXPECT_EQ(played({.scene = scene_, .sound = two_drums()}).last().hash, played({.scene = scene_}).last().hash);
}

TEST_P(ModeWithSound, ComesBackFromASnapshotInTheMiddleOfABeat) {
  Player player({.scene = scene_, .sound = two_drums()});
  player.run_to(9);
  const Player::Snapshot snapshot = player.save();
  player.run_to(24);
  const std::uint64_t hash = player.state_hash();
  player.restore(snapshot);
  player.run_to(24);
  EXPECT_EQ(player.state_hash(), hash);
}

INSTANTIATE_TEST_SUITE_P(Each, ModeWithSound, testing::ValuesIn(mode_names()), test_name);

TEST(LinkWithSound, NamesNoSong) {
  const Take take = played({.scene = shrunk(preset("swirl"), 10), .sound = two_drums()});
  EXPECT_THAT(take_text(take), testing::AllOf(HasSubstr("secret song.wav"), Not(HasSubstr("/home/ann"))));
  EXPECT_THAT(take_text(read_link(make_link(take, "")).value().take), Not(HasSubstr("secret")));
}

TEST(Follow, MovesAKeyBetweenItsEndsWithTheChannel) {
  Scene scene = warmed_for(0, shrunk(preset("silk"), 10));
  scene.animations = {Animation::following("silk.speed", Channel::kBass, 60.0, 400.0)};
  const Segment segment = parse_take(take_text({{{.scene = scene, .sound = two_drums()}}}), "a.toml").last();
  Player player(segment);
  float most = 0;
  for (std::int64_t tick = 1; tick <= 30; ++tick) {
    player.step();
    const float bass = segment.sound.at(tick)[Channel::kBass];
    most = std::max(most, bass);
    EXPECT_NEAR(std::get<double>(player.bound().params().at("silk.speed").get()), 60 + 340 * bass, 0.01) << tick;
    EXPECT_NEAR(readout(player, "sound_bass"), bass, 1e-6);
  }
  EXPECT_GT(most, 0.9);
}

}  // namespace
}  // namespace whorl
