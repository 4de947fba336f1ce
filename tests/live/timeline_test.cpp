// Seeking, replays, undo and keyframes.
#include "live/driven_run.h"

namespace whorl {
namespace {

using namespace std::string_literals;

class Timeline : public testing::Test {
 protected:
  void TearDown() override {
    for (const Message& message : run.messages.recent()) EXPECT_FALSE(message.error) << message.text;
  }

  DrivenRun run{shrunk(scene_with("silk/classic", {{"render.trail", 0.1}}), 50)};
};

TEST_F(Timeline, GoesBackToTheVeryStateAndPlaysTheRecordedFutureAgain) {
  run.play_to(40, 300);
  run.perform("silk.speed", 33.0);
  const Take middle = run.take();
  run.play_to(150, 200);
  const Take end = run.take();
  EXPECT_EQ(run.take_at(40), middle);
  run.seek(10);
  run.play_to(150);
  EXPECT_EQ(run.take(), end);
  EXPECT_EQ(run.clip().segment.pointer, end.last().pointer);
}

TEST_F(Timeline, ADragOrXReplacesWhatFollowedAndUndoBringsItBack) {
  run.drag_for(100, 300);
  const Take first = run.take();
  for (const bool drags : {true, false}) {
    run.take_at(60);
    drags ? run.drag_for(10, 500) : void(run.erase_future());
    run.settle();
    EXPECT_EQ(run.clip().end, drags ? 70 : 60);
    run.play_to(100);
    const Take second = run.take();
    EXPECT_NE(second.last().hash, first.last().hash);
    run.undo();
    run.settle();
    EXPECT_EQ(run.clip().tick, 60);
    EXPECT_EQ(run.take_at(100), first);
    run.redo();
    EXPECT_EQ(run.take(), second);
    run.undo();
    run.settle();
  }
}

TEST_F(Timeline, UndoBringsBackThePictureAfterAModeAPresetOrARestart) {
  run.play_to(70, 300);
  const Take found = run.take();
  const std::vector<std::function<void()>> slips{[&] { run.show_mode("swirl"); }, [&] { run.show_preset("silk/ink"); },
                                                 [&] { run.restart(); }, [&] { run.new_seed(); }};
  for (const auto& slip : slips) {
    run.transport.paused = false;
    slip();
    run.play_to(3);
    ASSERT_EQ(run.clip().tick, 3);
    run.undo();
    EXPECT_EQ(run.take(), found);
    EXPECT_EQ(run.bound().scene(), final_scene(found.last()));
  }
}

TEST_F(Timeline, AKeyframeRewritesThePastAsAReplayWouldHaveIt) {
  run.play_to(90, 300);
  const Take plain = run.take();
  run.take_at(30);
  run.toggle_keyframe("silk.speed");
  EXPECT_EQ(run.take_at(90).last().hash, plain.last().hash);
  run.set("silk.speed", 400.0);
  const Take ramped = run.take();
  ASSERT_EQ(ramped.last().scene.animations.at(0).keyframes.size(), 2U);
  EXPECT_EQ(ramped.last().pointer, plain.last().pointer);
  EXPECT_NE(ramped.last().hash, plain.last().hash);
  Player replay(ramped.last());
  replay.run_to(90);
  EXPECT_EQ(replay.state_hash(), ramped.last().hash);
  // Playing through keyframes is no edit, so two steps of undo take them away.
  run.take_at(20);
  run.play_to(95);
  for (int step = 0; step < 2; ++step) {
    run.undo();
    run.settle();
  }
  EXPECT_EQ(run.take_at(90), plain);
}

TEST(Seeking, ShowsTheMomentFirstAndThenEveryTickOfItsTrails) {
  Player original(shrunk(scene_with("silk/classic", {{"render.trail", 0.5}}), 30));
  original.run_to(400);
  DrivenRun run(original.segment().scene);
  run.show_source({original.take()}, true);
  run.settle();
  run.seek(300);
  std::vector<std::vector<std::int64_t>> showings(1);
  do {
    for (const ShownTick& tick : run.frame()->ticks)
      tick.list.trails_only ? showings.back().push_back(tick.list.tick) : void(showings.emplace_back());
  } while (!run.at_rest());
  ASSERT_EQ(showings.size(), 3U);
  EXPECT_LE(showings[0].size(), 11U);
  EXPECT_EQ(showings[0].back(), 300);
  EXPECT_EQ(showings[1].front(), original.first_trail_tick(300));
  EXPECT_EQ(std::ssize(showings[1]), 301 - original.first_trail_tick(300));
}

TEST(Seeking, GoesThroughItsPhasesInOrder) {
  DrivenRun run(shrunk(scene_with("silk/classic", {{"render.trail", 0.5}}), 30));
  run.seek(300);
  std::vector<Phase> phases;
  do {
    run.frame();
    if (phases.empty() || phases.back() != run.phase()) phases.push_back(run.phase());
  } while (!run.at_rest());
  // A quick machine arrives within the first frame.
  if (phases.front() == Phase::kSeeking) phases.erase(phases.begin());
  EXPECT_THAT(phases, testing::ElementsAre(Phase::kWaitingToFill, Phase::kFillingTrails, Phase::kPlaying));
}

TEST(Replaying, HasProgressAndSaysWhenTheStateDiffers) {
  Player original(shrunk(preset("silk/classic"), 100));
  original.run_to(60);
  for (const bool edited : {false, true}) {
    Take take = original.take();
    take.last().scene.seed += edited ? 1 : 0;
    DrivenRun run(take.last().scene);
    run.show_source({take}, true);
    run.frame();
    EXPECT_LT(run.replay_progress().value(), 1);
    EXPECT_EQ(run.take().last().ticks, 60);
    EXPECT_EQ(run.messages.recent().size(), edited ? 1U : 0U);
  }
}

TEST(Replaying, AChangeThatFailsPausesTheRunBeforeItAndKeepsTheRest) {
  Player original(scene_with("swirl", {{"particles.count", 9.0}}));
  drag(original, {100, 100}, {700, 400}, 9);
  Segment segment = original.take().last();
  segment.changes = {{10, {"sprite.file", "/no/such.png"s}}, {12, {"swirl.push", 0.5}}};
  segment.ticks = 20;
  DrivenRun run(segment.scene);
  run.transport.paused = false;
  run.show_segment({segment, Load::Start::kReplay});
  while (!run.transport.paused && run.clip().tick < 20) run.frame();
  EXPECT_THAT(run.said(),
              testing::ContainsRegex("paused at 0.1667 s.*no such file\nThe change of sprite.file is taken back"));
  EXPECT_EQ(run.clip().tick, 10);
  EXPECT_EQ(run.clip().end, 20);
  EXPECT_EQ(run.clip().segment.pointer, segment.pointer);
  EXPECT_EQ(run.clip().segment.changes, std::vector{segment.changes[1]});
}

TEST(Replaying, ACancelledRedrawGivesBackTheRunAsItWas) {
  DrivenRun run(shrunk(preset("silk/classic"), 100));
  run.play_to(60, 300);
  const Take before = run.take();
  run.simulation().tell(&LivePlayer::redraw);
  run.frame();
  ASSERT_EQ(run.phase(), Phase::kReplaying);
  run.simulation().tell(&LivePlayer::cancel_redraw, Simulation::Order::kInterrupts);
  run.frame();
  EXPECT_EQ(run.phase(), Phase::kPlaying);
  EXPECT_EQ(run.take(), before);
}

TEST(Tracks, ALiveDragAfterAGlideLeavesAClipThatReplays) {
  DrivenRun run(shrunk(preset("swirl/classic"), 50));
  run.show_segment({{.scene = run.bound().scene(),
                     .pointer = {{.tick = 1, .position = {100, 100}, .down = true, .glides = true, .pointer = 1},
                                 {.tick = 2, .position = {200, 100}, .down = true, .glides = true},
                                 {.tick = 9, .position = {400, 300}, .down = true, .glides = true}}}});
  run.play_to(15);
  run.play_to(25, 500);
  Player again(run.clip().segment);
  again.run_to(25);
  EXPECT_EQ(again.take(), run.take());
}

TEST(Touring, GoesFromStopToStopAndOneUndoLeavesIt) {
  DrivenRun run(shrunk(preset("swirl/classic"), 50), {.tour_stop_ticks = 2});
  run.play_to(5, 300);
  const Take before = run.take();
  run.set_touring(true);
  while (run.tour_stop() == nullptr) run.frame();
  const std::string first = run.tour_stop()->caption;
  while (run.tour_stop()->caption == first) run.frame();
  EXPECT_EQ(run.settings_by_mode().at("swirl").scene, final_scene(before.last()));
  run.set_touring(false);
  run.settle();
  run.undo();
  EXPECT_EQ(run.take(), before);
}

TEST(LongFilming, KeepsTheWholeOfALongRunAndFilmsOnFromIt) {
  constexpr std::int64_t kLong = 11 * 60 * kTicksPerSecond;
  DrivenRun run(scene_with("swirl/classic", {{"particles.count", 1.0}}));
  run.simulation().tell([](LivePlayer& live) {
    drag(live.player(), {100, 100}, {700, 400}, 30);
    live.player().run_to(kLong);
  });
  run.simulation().start_film();
  run.step();
  run.simulation().tell(&LivePlayer::end_film);
  run.settle();
  const Segment filmed = run.simulation().close_film().last();
  EXPECT_EQ(filmed.film_from, kLong + 1);
  EXPECT_EQ(filmed.pointer.size(), 32);
  Player again(filmed);
  again.run_to(filmed.ticks.value());
  EXPECT_EQ(again.state_hash(), filmed.hash);
}

}  // namespace
}  // namespace whorl
