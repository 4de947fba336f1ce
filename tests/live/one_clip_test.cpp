// What an edit does to the clip: a look, physics, a performance, the marks, and the loop.
#include "live/driven_run.h"
#include "modes/registry.h"

namespace whorl {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::IsEmpty;

std::uint64_t replayed_hash(Segment segment, std::int64_t tick) {
  Player player(std::move(segment));
  player.run_to(tick);
  return player.take().last().hash.value();
}

class OneClip : public testing::Test {
 protected:
  OneClip() {
    run.play_to(10);
    run.drag_for(20, 300);
    run.play_to(50);
    run.drag_for(20, 400);
    run.play_to(90);
    before = run.take().last();
  }
  void TearDown() override {
    for (const Message& message : run.messages.recent()) EXPECT_FALSE(message.error) << message.text;
  }
  std::vector<Mark> marks() {
    run.settle();
    return marks_of(run.clip().segment, run.clip().end, false);
  }

  Scene scene = shrunk(scene_with("silk", {{"render.trail", 0.2}}), 50);
  DrivenRun run{scene};
  Segment before;
};

TEST_F(OneClip, ALookHoldsThroughoutAndErasesNothingAtAnyPlayhead) {
  double exposure = 1;
  for (const std::int64_t tick : {0, 20, 90}) {
    for (const bool playing : {false, true}) {
      run.take_at(tick);
      exposure += 1;
      playing ? run.perform("render.exposure", exposure) : run.set("render.exposure", exposure);
      const Segment after = run.take_at(90).last();
      EXPECT_THAT(after.changes, IsEmpty());
      EXPECT_EQ(after.pointer, before.pointer);
      EXPECT_EQ(after.hash, before.hash);
      EXPECT_EQ(BoundMode(after.scene).params().at("render.exposure").get(), Value(exposure));
    }
  }
}

TEST_F(OneClip, ANewPaletteShowsAtOnceAndInAPauseEveryTickOfTheTrailsIsLaidAgain) {
  run.set("render.palette", "ash"s);
  ASSERT_EQ(run.frame()->ticks.size(), 1U);
  EXPECT_FALSE(run.seeking());
  std::vector<std::int64_t> laid;
  do {
    for (const ShownTick& tick : run.frame()->ticks) {
      EXPECT_EQ(tick.list.look.palette, run.bound().mode().staging.look.palette);
      if (!tick.list.views[0].strokes.empty()) laid.push_back(tick.list.tick);
    }
  } while (!run.at_rest());
  ASSERT_FALSE(laid.empty());
  EXPECT_EQ(laid.front(), first_trail_tick(before, 90));
  EXPECT_EQ(laid.back(), 90);
}

TEST_F(OneClip, PhysicsInAPauseOrInThePastIsSimulatedAgainWithTheDrags) {
  for (const bool paused_at_end : {true, false}) {
    const double speed = paused_at_end ? 33 : 77;
    run.take_at(paused_at_end ? 90 : 40);
    paused_at_end ? run.set("silk.speed", speed) : run.perform("silk.speed", speed);
    run.settle();
    EXPECT_EQ(run.clip().tick, paused_at_end ? 90 : 40);
    Segment wanted = events_of(before);
    wanted.scene.settings.push_back({"silk.speed", speed});
    const Segment after = run.take_at(90).last();
    EXPECT_THAT(after.changes, IsEmpty());
    EXPECT_EQ(after.hash, replayed_hash(wanted, 90));
    EXPECT_NE(after.hash, before.hash);
  }
}

TEST_F(OneClip, ASeedAndAStageKeepTheDragsInAPause) {
  run.new_seed();
  run.settle();
  run.set("stage.width", 640.0);
  const Segment after = run.take().last();
  EXPECT_EQ(after.ticks, 90);
  EXPECT_NE(after.scene.seed, before.scene.seed);
  ASSERT_EQ(after.pointer.size(), before.pointer.size());
  EXPECT_EQ(after.pointer[3].position, before.pointer[3].position * glm::vec2(0.5f, 1));
  EXPECT_EQ(run.bound().scene(), after.scene);
}

TEST_F(OneClip, AnEditOfTheWholeClipCanBecomeAChangeAtThePlayhead) {
  run.set("silk.speed", 33.0);
  run.frame();
  run.change_from_playhead_instead();
  const Segment after = run.take().last();
  EXPECT_THAT(after.changes, ElementsAre(ChangeEvent{90, {"silk.speed", 33.0}}));
  EXPECT_EQ(after.scene, before.scene);
  EXPECT_FALSE(run.can_change_from_playhead());
}

TEST_F(OneClip, APerformanceIsOneMarkThatCanBeMovedAppliedFromTheStartAndDeleted) {
  for (const double speed : {20.0, 30.0}) {
    run.perform("silk.speed", speed);
    run.step();
  }
  const Mark mark = marks().back();
  EXPECT_EQ(mark, (Mark{Mark::Kind::kChange, 90, 91, {"silk.speed"}}));
  const Take performed = run.take();
  const auto undo = [&] {
    run.undo();
    EXPECT_EQ(run.take(), performed);
  };

  run.move_mark(mark, 5);
  EXPECT_THAT(run.take().last().changes,
              ElementsAre(ChangeEvent{5, {"silk.speed", 20.0}}, ChangeEvent{6, {"silk.speed", 30.0}}));
  undo();
  run.apply_from_start(mark);
  EXPECT_THAT(run.take().last().changes, IsEmpty());
  EXPECT_EQ(BoundMode(run.clip().segment.scene).params().at("silk.speed").get(), Value(30.0));
  undo();
  run.remove_mark(mark);
  EXPECT_EQ(run.take().last().hash, replayed_hash(events_of(before), 92));
  EXPECT_EQ(run.bound().scene(), scene);
  undo();
}

TEST_F(OneClip, ADragIsABarThatCanBeDeletedAndUndoTakesBackTheLast) {
  EXPECT_THAT(marks(), ElementsAre(Mark{Mark::Kind::kDrag, 11, 30}, Mark{Mark::Kind::kDrag, 51, 70}));
  run.remove_mark(marks()[0]);
  EXPECT_THAT(marks(), ElementsAre(Mark{Mark::Kind::kDrag, 51, 70}));
  run.undo();
  EXPECT_EQ(run.take().last(), before);
  run.undo();
  EXPECT_THAT(marks(), ElementsAre(Mark{Mark::Kind::kDrag, 11, 30}));
  run.undo();
  EXPECT_EQ(run.take().last().hash, replayed_hash({.scene = scene}, 90));
}

TEST_F(OneClip, ADragThatGoesOnAfterAnUndoCanStillBeUndone) {
  run.take_at(40);
  for (int twice = 0; twice < 2; ++twice) {
    run.play_to(45, 200);
    run.undo();
    run.settle();
    EXPECT_EQ(run.clip().segment.pointer, before.pointer);
  }
}

TEST_F(OneClip, WhileRecordingEvenALookIsAPerformance) {
  run.simulation().start_film();
  run.step();
  run.set("render.exposure", 3.0);
  EXPECT_THAT(run.take().last().changes, ElementsAre(ChangeEvent{91, {"render.exposure", 3.0}}));
}

TEST_F(OneClip, AFieldOfAStoneHoldsFromTheClickThatPlacedIt) {
  run.point({.position = {300, 300}, .right_click = true});
  run.play_to(100);
  run.set("obstacles.0.radius", 33.0);
  EXPECT_EQ(run.value("obstacles.count"), Value(1.0));
  EXPECT_THAT(run.clip().segment.changes, ElementsAre(ChangeEvent{91, {"obstacles.0.radius", 33.0}}));
  run.remove_mark(marks()[2]);
  EXPECT_EQ(run.value("obstacles.count"), Value(0.0));
}

TEST_F(OneClip, PinningTheProbeInThePastErasesNothing) {
  run.take_at(40);
  run.set("probe.pinned", true);
  const Segment after = run.take_at(90).last();
  EXPECT_THAT(after.changes, ElementsAre(ChangeEvent{40, {"probe.pinned", true}}));
  EXPECT_EQ(after.hash, before.hash);
}

TEST_F(OneClip, PlayLoopsBetweenTheInAndOutPointsButLetsADragFinish) {
  run.transport = {.in = 20, .out = 35};
  run.seek(30);
  run.transport.paused = false;
  std::int64_t least = 90, most = 0;
  for (int turns = 0, frames = 0; turns < 3; ++frames) {
    ASSERT_LT(frames, 1000);
    const std::int64_t last = run.clip().tick;
    run.frame();
    turns += run.clip().tick < last ? 1 : 0;
    least = std::min(least, run.clip().tick);
    most = std::max(most, run.clip().tick);
  }
  EXPECT_EQ(least, 20);
  EXPECT_EQ(most, 35);
  EXPECT_EQ(run.clip().segment.pointer, before.pointer);

  while (run.phase() != Phase::kPlaying) run.frame();
  for (int frames = 0; frames < 40; ++frames, run.frame()) run.point({.position = {frames, 9}, .down = true});
  EXPECT_GT(run.clip().tick, 50);
}

TEST(Pausing, APresetShowsItsDevelopedPictureAndARestartTickZero) {
  DrivenRun run(shrunk(preset("silk/classic"), 20));
  run.show_segment({{.scene = shrunk(preset("swirl/classic"), 20)}});
  EXPECT_EQ(run.take().last().ticks, 180);
  run.restart();
  EXPECT_EQ(run.take().last().ticks, 0);
}

class EditedCamera : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(In3d, EditedCamera, testing::Values("silk/3d", "smoke/3d", "globe/classic", "surface"),
                         test_name);

TEST_P(EditedCamera, LeavesTheDragsOfALiveRunAndOfATrackAsTheyWereMade) {
  const Scene scene = warmed_for(0, shrunk(preset(GetParam()), 400));
  DrivenRun live(scene), tracked(scene);
  live.play_to(2);
  live.drag_for(12, 380);
  tracked.show_segment(Load::resuming({{.scene = scene, .pointer = live.clip().segment.pointer}, 14, 14}));
  for (DrivenRun* run : {&live, &tracked}) {
    run->play_to(20);
    const std::uint64_t made = run->take().last().hash.value();
    ASSERT_NE(made, replayed_hash({.scene = scene}, 20));
    run->set("camera.yaw", 140.0);
    run->settle();
    EXPECT_EQ(replayed_hash(run->clip().segment, 20), made);
    run->set_keyframes({"camera.pitch", {{0, -20.0}, {1, 70.0}}});
    const Segment after = run->take().last();
    EXPECT_EQ(after.hash, made);
    EXPECT_EQ(run->value("camera.yaw"), Value(140.0));
    Segment unaimed = events_of(after);
    unaimed.aims.clear();
    EXPECT_NE(replayed_hash(unaimed, 20), made);
  }
}

TEST(Restyling, ASnapshotServesAnotherLookAndDrawsAsAReplayOfItWould) {
  Player made(shrunk(scene_with("silk", {{"render.trail", 0.2}}), 30));
  drag(made, {100, 100}, {500, 300}, 20);
  History history;
  history.keep_for_a_while(made);
  Segment edited = events_of(made.segment());
  for (const Setting& look : {Setting{"render.trail", 2.0}, Setting{"strand.width", 3.0}})
    set_throughout(edited, made.bound().params().at(look.key).info(), look.value, 0);
  edited = with_animations(edited, {{"render.exposure", {{0, 1.0}, {1, 4.0}}}});
  const Player::Snapshot* kept = history.find(edited, 21);
  ASSERT_NE(kept, nullptr);
  Player restored(edited, *kept), replayed(edited);
  replayed.run_to(21);
  EXPECT_EQ(restored.bound().scene(), replayed.bound().scene());
  std::array<DrawList, 2> lists;
  restored.describe(lists[0]);
  replayed.describe(lists[1]);
  EXPECT_EQ(lists[0].trail_clock, lists[1].trail_clock);
}

TEST(Marks, JoinFingersThatOverlapAndShowTheMouseWhereItStirs) {
  const Segment segment{.pointer = {{.tick = 1},
                                    {.tick = 9, .position = {5, 5}},
                                    {.tick = 10, .down = true},
                                    {.tick = 12, .down = true, .pointer = 1},
                                    {.tick = 14},
                                    {.tick = 20, .pointer = 1},
                                    {.tick = 90, .down = true}}};
  using enum Mark::Kind;
  EXPECT_THAT(marks_of(segment, 99, true), ElementsAre(Mark{kHover, 1, 9}, Mark{kDrag, 10, 20}, Mark{kDrag, 90, 99}));
  EXPECT_EQ(marks_of(segment, 99, false).size(), 2U);
}

TEST(Marks, DeletingTheOneThatAddsAShapeTakesItsLaterChangesToo) {
  Segment segment{.scene = preset("silk"),
                  .changes = {{5, {"shapes.count", 1.0}}, {80, {"shapes.0.size", 99.0}}, {160, {"silk.speed", 9.0}}}};
  remove_mark(segment, marks_of(segment, 200, false)[0]);
  EXPECT_THAT(segment.changes, ElementsAre(ChangeEvent{160, {"silk.speed", 9.0}}));
}

}  // namespace
}  // namespace whorl
