#include "scene/history.h"

#include "modes/dye/state.h"
#include "scene/edits.h"
#include "support/run.h"

namespace whorl {
namespace {

using namespace std::string_literals;

/// As if each tick were dear, so that every resting tick is kept.
void run_keeping(Player& player, History& history, std::int64_t tick) {
  history.follow(player, 1);
  while (player.tick() < tick) {
    player.step();
    history.follow(player, 1);
  }
}

std::int64_t tick_found(History& history, const Segment& segment, std::int64_t tick) {
  const Player::Snapshot* found = history.find(segment, tick);
  return found ? found->playhead.tick : -1;
}

static_assert(kRestingTicks % dye::kRoundingTicks == 0, "A snapshot of dye packs small only just after its rounding.");

TEST(History, ServesAnySegmentOnlyAsFarAsItsPastIsTheSame) {
  Player player(
      Segment{.scene = shrunk(preset("silk/classic"), 20),
              .pointer = {{.tick = 130, .position = {1, 2}, .glides = true}, {.tick = 250, .position = {9, 9}}}});
  History history;
  run_keeping(player, history, 500);
  const Segment same = player.segment();
  EXPECT_EQ(tick_found(history, same, 479), 360);
  Segment other = same;
  other.changes.push_back({360, {"silk.speed", 7.0}});
  EXPECT_EQ(tick_found(history, other, 500), 360);
  other = same;
  other.pointer[1].position.x = 10;
  EXPECT_EQ(tick_found(history, other, 500), 120);
  other = same;
  ++other.scene.seed;
  EXPECT_EQ(tick_found(history, other, 500), -1);
  const Value speed = player.bound().params().at("silk.speed").get();
  EXPECT_EQ(tick_found(history, with_animations(same, {{"silk.speed", {{7, speed}}}}), 500), 480);
  EXPECT_EQ(tick_found(history, with_animations(same, {{"silk.speed", {{4, speed}, {7, 1.0}}}}), 500), 240);
  EXPECT_EQ(tick_found(history, with_animations(same, {{"silk.speed", {{7, 1.0}}}}), 500), -1);
}

TEST(LongHistory, StaysWithinItsRoomAndThinsOutEvenly) {
  constexpr std::size_t kRoom = 4 << 20;
  constexpr std::int64_t kTicks = 12'000;
  Player player(scene_with("silk/classic", {{"particles.count", 5000.0}}));
  History history(kRoom);
  run_keeping(player, history, 0);
  const auto capacity = static_cast<std::int64_t>(kRoom / history.bytes());
  EXPECT_GT(history.bytes(), 5000U * 16);
  for (std::int64_t tick = 1000; tick <= kTicks; tick += 1000) {
    run_keeping(player, history, tick);
    EXPECT_LE(history.bytes(), kRoom);
  }
  for (std::int64_t tick = 0; tick <= kTicks; tick += 100)
    EXPECT_LE(tick - tick_found(history, player.segment(), tick), 2 * kTicks / (capacity - 2)) << tick;
  Player large(scene_with("silk/classic", {{"particles.count", 200'000.0}}));
  run_keeping(large, history, 0);
  EXPECT_EQ(tick_found(history, large.segment(), 0), -1);
  EXPECT_LE(history.bytes(), kRoom);
}

TEST(LongHistory, PacksDyeSmallAndLosesNoBit) {
  for (const std::string& source : all_sources()) {
    if (!source.starts_with("dye")) continue;
    Player player(warmed_for(1, scene_with(source, {{"dye.resolution", 270.0}, {"fluid.resolution", 24.0}})));
    History packed, whole;
    drag(player, {300, 300}, {800, 400}, 30);
    player.run_to(kRestingTicks - 1);
    whole.keep_for_a_while(player);
    player.step();
    packed.follow(player, 1);
    EXPECT_LT(packed.bytes(), whole.bytes() / 2) << source;
    Player again(player.segment(), *packed.find(player.segment(), kRestingTicks));
    EXPECT_EQ(again.state_hash(), player.state_hash()) << source;
    for (Player* one : {&player, &again}) one->run_to(kRestingTicks + 20);
    EXPECT_EQ(again.state_hash(), player.state_hash()) << source;
  }
}

}  // namespace
}  // namespace whorl
