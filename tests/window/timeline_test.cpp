// Seeking, branching, undo and keyframes, with no display.
#include <gtest/gtest.h>

#include "support/run.h"
#include "window/editor.h"

namespace whorl {
namespace {

using namespace std::string_literals;

class Timeline : public testing::Test {
 protected:
  void exchange(int ticks) {
    simulation.start({.ticks = ticks, .pointer_time = 1e9});
    const SnapshotBatch* batch = nullptr;
    while (!(batch = simulation.collect())) simulation.wait(1);
    for (const Message& message : batch->messages) ADD_FAILURE() << message.text;
    if (simulation.caught_up() && !batch->seeking) editor.follow(batch->scene, batch->ticks > 0 && !batch->scripted);
    simulation.deliver_answers();
    busy = batch->replay_progress || !simulation.caught_up();
  }
  void settle() {
    do exchange(0);
    while (busy);
    editor.end_gesture();
  }
  void play_to(std::int64_t tick, std::optional<float> drag_y = {}) {
    for (settle(); simulation.run().tick < tick; exchange(1)) {
      if (drag_y) simulation.point({.position = {10 * simulation.run().tick % 1200, *drag_y}, .down = true});
    }
  }
  Take take() {
    auto answer = simulation.ask([](LivePlayer& live) { return live.player().take(); });
    settle();
    return answer.get();
  }
  Take take_at(std::int64_t tick) {
    simulation.seek(tick);
    return take();
  }

  Scene scene = shrunk(scene_with("silk/classic", {{"render.trail", 0.1}}), 50);
  Messages messages;
  Simulation simulation{scene};
  Editor editor{simulation, messages, scene};
  bool busy = false;
};

TEST_F(Timeline, GoesBackToTheVeryStateAndPlaysTheRecordedFutureAgain) {
  play_to(40, 300);
  editor.set("silk.speed", 33.0);
  const Take middle = take();
  play_to(150, 200);
  const Take end = take();
  EXPECT_EQ(take_at(40), middle);
  simulation.seek(10);
  play_to(150);
  EXPECT_EQ(take(), end);
  EXPECT_EQ(simulation.run().segment.pointer, end.last().pointer);
}

TEST_F(Timeline, ADragOrAChangeReplacesWhatFollowedAndUndoBringsItBack) {
  play_to(100, 300);
  const Take first = take();
  for (const bool drags : {true, false}) {
    take_at(60);
    drags ? void(editor.branch()) : editor.set("silk.speed", 33.0);
    settle();
    EXPECT_EQ(simulation.run().end, 60);
    play_to(100, drags ? std::optional(500.0f) : std::nullopt);
    const Take second = take();
    EXPECT_NE(second.last().hash, first.last().hash);
    editor.undo();
    settle();
    EXPECT_EQ(simulation.run().tick, 60);
    EXPECT_EQ(take_at(100), first);
    editor.redo();
    EXPECT_EQ(take(), second);
    editor.undo();
    settle();
  }
}

TEST_F(Timeline, UndoBringsBackThePictureAfterAModeAPresetOrARestart) {
  play_to(70, 300);
  const Take found = take();
  const std::vector<std::function<void()>> slips{[&] { editor.show_mode("swirl"); },
                                                 [&] { editor.show_preset("silk/ink"); }, [&] { editor.restart(); },
                                                 [&] { editor.new_seed(); }, [&] { editor.set("stage.width", 500.0); }};
  for (const auto& slip : slips) {
    slip();
    play_to(3);
    ASSERT_EQ(simulation.run().tick, 3);
    editor.undo();
    EXPECT_EQ(take(), found);
    EXPECT_EQ(editor.bound().scene(), final_scene(found.last()));
  }
}

TEST_F(Timeline, AKeyframeRewritesThePastAsAReplayWouldHaveIt) {
  play_to(90, 300);
  const Take plain = take();
  take_at(30);
  editor.toggle_keyframe("silk.speed");
  EXPECT_EQ(take_at(90).last().hash, plain.last().hash);
  editor.set("silk.speed", 400.0);
  const Take ramped = take();
  ASSERT_EQ(ramped.last().scene.animations.at(0).keyframes.size(), 2U);
  EXPECT_EQ(ramped.last().pointer, plain.last().pointer);
  EXPECT_NE(ramped.last().hash, plain.last().hash);
  Player replay(ramped.last());
  replay.run_to(90);
  EXPECT_EQ(replay.state_hash(), ramped.last().hash);
  // Playing through keyframes is no edit, so two steps of undo are all that there are.
  take_at(20);
  play_to(95);
  for (int step = 0; step < 2; ++step) {
    editor.undo();
    settle();
  }
  EXPECT_FALSE(editor.can_undo());
  EXPECT_EQ(take_at(90), plain);
}

TEST(Seeking, ShowsTheMomentFirstAndThenEveryTickOfItsTrails) {
  Player original(shrunk(scene_with("silk/classic", {{"render.trail", 0.5}}), 30));
  original.run_to(400);
  LivePlayer live({.segment = original.take().last(), .events = LivePlayer::Events::kReplay});
  SnapshotBatch batch;
  std::vector<std::vector<std::int64_t>> showings;
  const auto finish = [&] {
    showings.assign(1, {});
    while (live.replaying()) {
      live.begin(batch);
      live.advance({});
      for (const Snapshot& shot : batch.snapshots) {
        shot.list.trails_only ? showings.back().push_back(shot.list.tick) : void(showings.emplace_back());
      }
    }
  };
  finish();
  live.seek(300);
  finish();
  ASSERT_EQ(showings.size(), 3U);
  EXPECT_LE(showings[0].size(), 11U);
  EXPECT_EQ(showings[0].back(), 300);
  EXPECT_EQ(showings[1].front(), original.first_trail_tick(300));
  EXPECT_EQ(std::ssize(showings[1]), 301 - original.first_trail_tick(300));
}

}  // namespace
}  // namespace whorl
