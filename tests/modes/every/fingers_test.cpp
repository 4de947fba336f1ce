// Several pointers at once: they stir flat modes, and move the camera of 3D ones.
#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include "scene/edits.h"
#include "scene/history.h"
#include "scene/restaging.h"
#include "scene/scene_file.h"
#include "support/run.h"

namespace whorl {
namespace {

using Track = std::vector<PointerEvent>;

/// One finger that lands at `first`, and glides until it lifts at `last`.
Track swipe(int pointer, glm::vec2 from, glm::vec2 to, std::int64_t first = 2, std::int64_t last = 22) {
  return {{.tick = first, .position = from, .down = true, .glides = true, .jumps = true, .pointer = pointer},
          {.tick = last - 1, .position = to, .down = true, .glides = true, .pointer = pointer},
          {.tick = last, .position = to, .glides = true, .pointer = pointer}};
}

Track together(Track a, const Track& b) {
  a.insert(a.end(), b.begin(), b.end());
  std::ranges::stable_sort(a, {}, &PointerEvent::tick);
  return a;
}

Scene quick_scene(std::string_view name) { return warmed_for(0, shrunk(scene_with(name, {{"camera.spin", 0.0}}))); }

Player played_to(std::int64_t tick, const Scene& scene, Track track) {
  Player player(Segment{.scene = scene, .pointer = std::move(track)});
  player.run_to(tick);
  return player;
}

const Track kLeftSwipe = swipe(0, {200, 200}, {200, 420});
const Track kRightSwipe = swipe(3, {1080, 200}, {1080, 420});

/// The RMS difference between two runs' velocities, around the end of a swipe at this x.
float change_near(float x, Player& a, Player& b) {
  float squares = 0;
  for (int i = 0; i < 25; ++i) {
    const glm::vec3 point(x + static_cast<float>(i % 5 - 2) * 25, 370 + static_cast<float>(i - i % 5 - 10) * 5, 0);
    const glm::vec3 change = velocity_at(a, point) - velocity_at(b, point);
    squares += glm::dot(change, change);
  }
  return std::sqrt(squares / 25);
}

class TwoFingers : public testing::TestWithParam<std::string> {};

TEST_P(TwoFingers, EachStirsAsHardAsTheMouseDoesAlone) {
  const Scene scene = quick_scene(GetParam());
  Player calm = played_to(20, scene, {}), both = played_to(20, scene, together(kLeftSwipe, kRightSwipe));
  for (const float x : {200.0f, 1080.0f}) {
    Player mouse = played_to(20, scene, swipe(0, {x, 200}, {x, 420}));
    const float alone = change_near(x, mouse, calm);
    EXPECT_GT(alone, 5) << x;
    // In a fluid, and among Swirl's sprites, a little of each swipe reaches the other.
    EXPECT_NEAR(change_near(x, both, calm), alone, 0.25 * alone) << x;
  }
}

INSTANTIATE_TEST_SUITE_P(FlatModes, TwoFingers,
                         testing::Values("silk", "silk/fluid", "silk/saddle", "smoke", "smoke/fluid", "smoke/grid",
                                         "smoke/ink", "swirl", "swirl/classic", "dye", "dye/compare"),
                         test_name);

class FingersInATake : public testing::TestWithParam<std::string> {
 protected:
  const Scene scene_ = quick_scene(GetParam());
  const Track track_ = together(together(kLeftSwipe, swipe(9, {640, 500}, {900, 300}, 5, 33)),
                                together(kRightSwipe, swipe(3, {700, 100}, {500, 150}, 26, 38)));
};

TEST_P(FingersInATake, ReplayFromAFileSavedInMidGlide) {
  Player live = played_to(15, scene_, track_);
  const Take take = parse_take(take_text(live.take(), {}), "fingers.toml");
  Player replay(take.last());
  replay.run_to(15);
  EXPECT_EQ(replay.state_hash(), take.last().hash);
  EXPECT_EQ(replay.mode().staging.orbit.distance, live.mode().staging.orbit.distance);
  EXPECT_EQ(replay.segment().pointer, live.take().last().pointer);
}

TEST_P(FingersInATake, CarryOnFromASnapshot) {
  Player player = played_to(12, scene_, track_);
  const Player::Snapshot snapshot = player.save();
  player.run_to(40);
  const std::uint64_t hash = player.state_hash();
  const Scene end = player.bound().scene();
  player.restore(snapshot);
  player.run_to(40);
  EXPECT_EQ(player.state_hash(), hash);
  EXPECT_EQ(player.bound().scene(), end);
}

TEST_P(FingersInATake, HandOverToLiveFingersInMidGlide) {
  Player live = played_to(12, scene_, track_);
  live.hand_over();
  live.release_pointer();
  for (int tick = 0; tick < 8; ++tick) {
    for (const int pointer : {9, 1})
      live.point({.position = {100 * pointer + 9 * tick, 300}, .down = true, .jumps = tick == 0, .pointer = pointer});
    live.step();
  }
  const Take take = parse_take(take_text(live.take(), {}), "fingers.toml");
  Player replay(take.last());
  replay.run_to(20);
  EXPECT_EQ(replay.state_hash(), live.state_hash());
  EXPECT_EQ(replay.mode().camera(20).eye, live.mode().camera(20).eye);
}

INSTANTIATE_TEST_SUITE_P(Modes, FingersInATake,
                         testing::Values("silk", "silk/cylinder", "silk/logo", "smoke", "smoke/ink", "smoke/street",
                                         "swirl", "dye", "globe", "surface"),
                         test_name);

TEST(Fingers, ALiftedOneIsGone) {
  // Swirl feels a hovering mouse, and the body in the wake would follow one.
  for (const char* name : {"swirl", "smoke/wake"}) {
    Track hovering = kRightSwipe;
    hovering.push_back({.tick = 30, .position = {300, 300}, .glides = true, .pointer = 3});
    hovering.push_back({.tick = 36, .position = {900, 600}, .pointer = 3});
    EXPECT_EQ(played_to(40, quick_scene(name), hovering).state_hash(),
              played_to(40, quick_scene(name), kRightSwipe).state_hash());
  }
}

TEST(Fingers, LiveInputKeepsOneEventForEachPointerAndTick) {
  Player player(quick_scene("swirl"));
  player.point({.position = {1, 1}, .down = true, .pointer = 2});
  player.point({.position = {2, 2}});
  player.point({.position = {3, 3}, .down = true, .pointer = 2});
  player.point({.position = {4, 4}, .pointer = 5});
  player.step();
  player.release_pointer();
  EXPECT_EQ(player.segment().pointer, (Track{{.tick = 1, .position = {2, 2}},
                                             {.tick = 1, .position = {3, 3}, .down = true, .pointer = 2},
                                             {.tick = 2, .position = {3, 3}, .pointer = 2}}));
}

TEST(Fingers, CarryTwoStonesAtOnce) {
  Scene scene = quick_scene("smoke");
  scene.settings.insert(scene.settings.end(), {{"obstacles.count", 2.0},
                                               {"obstacles.0.centre", std::vector{200.0, 200.0}},
                                               {"obstacles.1.centre", std::vector{1080.0, 200.0}}});
  const Player player = played_to(25, scene, together(kLeftSwipe, kRightSwipe));
  EXPECT_EQ(player.bound().params().at("obstacles.0.centre").get(), Value(std::vector{200.0, 420.0}));
  EXPECT_EQ(player.bound().params().at("obstacles.1.centre").get(), Value(std::vector{1080.0, 420.0}));
}

TEST(Fingers, EachLeadsABodyOfItsOwn) {
  const Track track = together(swipe(0, {200, 200}, {200, 200}, 2, 40), swipe(3, {1080, 200}, {1080, 200}, 2, 40));
  Player player = played_to(39, quick_scene("smoke/wake"), track);
  EXPECT_FALSE(player.mode().in_flow({200, 200, 0}));
  EXPECT_FALSE(player.mode().in_flow({1080, 200, 0}));
  player.run_to(41);
  EXPECT_TRUE(player.mode().in_flow({1080, 200, 0}));
}

TEST(Fingers, EachTrailsAsMuchSmokeAsTheMouse) {
  const auto puffs = [](const Track& track) {
    return played_to(25, quick_scene("smoke"), track).mode().particle_count();
  };
  const std::size_t plume = puffs({}), trail = puffs(kLeftSwipe) - plume;
  EXPECT_GT(trail, 0);
  EXPECT_EQ(puffs(together(kLeftSwipe, kRightSwipe)), plume + 2 * trail);
}

TEST(Fingers, ASnapshotServesOnlyASegmentWhoseFingersGlideTheSameWay) {
  const Player player = played_to(10, quick_scene("globe"), together(kLeftSwipe, kRightSwipe));
  History history;
  history.keep_for_a_while(player);
  const auto serves = [&](const Track& right) {
    return history.find({.scene = player.segment().scene, .pointer = together(kLeftSwipe, right)}, 10) != nullptr;
  };
  EXPECT_TRUE(serves(together(kRightSwipe, swipe(1, {0, 0}, {9, 9}, 11))));
  EXPECT_FALSE(serves(swipe(3, {1080, 200}, {900, 420})));
  EXPECT_FALSE(serves(swipe(4, {1080, 200}, {1080, 420})));
  const Value yaw = player.bound().params().at("camera.spin").get();
  EXPECT_FALSE(history.find(with_animations(player.segment(), {{"camera.yaw", {{0, yaw}}}}), 10));
}

// The fingers go from 200 to 400 apart, while their midpoint moves 72 to the right and 36 down.
const Track kPinch = together(swipe(0, {540, 360}, {512, 396}), swipe(1, {740, 360}, {912, 396}, 2, 22));

class Pinch : public testing::TestWithParam<std::string> {};

TEST_P(Pinch, ZoomsByTheRatioOfSpansAndOrbitsWithTheMidpoint) {
  const Scene scene = quick_scene(GetParam());
  const Orbit before = BoundMode(scene).mode().staging.orbit;
  const Segment segment{.scene = scene, .pointer = kPinch};
  for (const Segment& staged : {segment, on_stage(segment, {720, 1280})}) {
    Player player(staged);
    player.run_to(25);
    const Orbit after = player.mode().staging.orbit;
    EXPECT_NEAR(after.distance, before.distance * 200 / 400, 1e-4);
    EXPECT_NEAR(after.yaw, before.yaw - 220.0 * 72 / 720, 1e-3);
    EXPECT_NEAR(after.pitch, before.pitch + 220.0 * 36 / 720, 1e-3);
  }
}

TEST_P(Pinch, IsNoDragEvenWhileOneFingerLingers) {
  const Scene scene = quick_scene(GetParam());
  const Track uneven = together(swipe(0, {540, 360}, {540, 360}, 2, 8), swipe(1, {740, 360}, {900, 300}, 2, 22));
  EXPECT_EQ(played_to(25, scene, uneven).state_hash(), played_to(25, scene, {}).state_hash());
}

TEST_P(Pinch, GivesWayToAnyOneFingerAfterwards) {
  const Scene scene = quick_scene(GetParam());
  EXPECT_NE(played_to(40, scene, together(kPinch, swipe(4, {560, 360}, {720, 330}, 26, 38))).state_hash(),
            played_to(40, scene, kPinch).state_hash());
}

TEST_P(Pinch, MovesTheEyeSmoothlyBetweenTicks) {
  Player player = played_to(9, quick_scene(GetParam()), kPinch);
  DrawList list;
  for (player.describe(list); player.tick() < 25;) {
    const glm::vec3 eye = list.views[0].camera.eye;
    player.step();
    player.describe(list);
    EXPECT_LT(glm::distance(list.views[0].camera.previous_eye, eye), 1e-5) << player.tick();
  }
}

INSTANTIATE_TEST_SUITE_P(Views, Pinch, testing::Values("globe", "surface", "silk/3d", "smoke/3d"), test_name);

TEST(Fingers, LeaveACameraKeyToItsKeyframes) {
  Scene scene = quick_scene("globe");
  scene.animations = {{"camera.distance", {{0, 6.0}}}};
  const Player player = played_to(15, scene, kPinch);
  EXPECT_EQ(player.mode().staging.orbit.distance, 6);
  EXPECT_LT(player.mode().staging.orbit.yaw, -10);
}

TEST(Fingers, ASecondFingerDoesNotTurnTheFirstIntoAClick) {
  const Scene scene = quick_scene("smoke/3d");
  const Track taps = together(swipe(0, {600, 360}, {600, 360}, 2, 9), swipe(1, {700, 360}, {700, 360}, 4, 7));
  EXPECT_EQ(played_to(15, scene, taps).state_hash(), played_to(15, scene, {}).state_hash());
}

}  // namespace
}  // namespace whorl
