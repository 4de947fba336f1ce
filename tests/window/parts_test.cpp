// The parts of the window that need no display.
#include <gmock/gmock.h>

#include "scene/field_sampling.h"
#include "support/run.h"
#include "window/editor.h"
#include "window/screen.h"

namespace whorl {
namespace {

using namespace std::string_literals;

TEST(PictureFit, PutsTheEffectUnderThePointer) {
  const Camera camera;
  const PictureFit dense{{640, 360}, {1280, 720}, {1280, 720}};
  EXPECT_EQ(dense.on_stage({160, 90}, camera, 0, 1), glm::vec2(320, 180));
  const PictureFit square{{500, 500}, {500, 500}, {500, 500}};
  EXPECT_EQ(square.on_stage({0, 500}, camera, 0, 1), glm::vec2(280, 720));
  EXPECT_EQ(square.on_stage({0, 0}, {.crop = {.whole_stage = true}}, 0, 1), glm::vec2(0, -280));
  const PictureFit between_bars{{1000, 500}, {1000, 500}, {1080, 1080}};
  EXPECT_EQ(between_bars.on_stage({250, 0}, camera, 0, 1), glm::vec2(280, 0));
  // A frame of 400 by 400, 100 from the window's bottom and 50 from its left.
  const PictureFit framed{{1000, 600}, {1000, 600}, {1080, 1080}, gl::Rect{0, 100, {500, 400}}};
  EXPECT_EQ(framed.on_stage({50, 100}, camera, 0, 1), glm::vec2(280, 0));
  EXPECT_EQ(framed.on_stage({450, 500}, camera, 0, 1), glm::vec2(1000, 720));
  ASSERT_EQ(dense.view_at({480, 180}, 2), 1U);
  EXPECT_EQ(dense.on_stage({480, 180}, camera, 1, 2), glm::vec2(640, 360));
}

TEST(Governor, GivesUpQualityWhileSlowSaysSoAndRecovers) {
  Governor governor(true);
  const Quality full = governor.quality();
  for (int frame = 0; frame < 200; ++frame) governor.observe(frame == 3 ? 2.0 : 0.02, 1080, kTickSeconds);
  EXPECT_EQ(governor.quality(), full);
  for (int frame = 0; frame < 200; ++frame) governor.observe(0.2, 1080, kTickSeconds);
  EXPECT_EQ(governor.quality().scale, 0.5f);
  EXPECT_THAT(governor.notice(), testing::HasSubstr("50% resolution"));
  for (int frame = 0; frame < 200; ++frame) governor.observe(0.01, 1080, kTickSeconds);
  EXPECT_EQ(governor.quality(), full);
  EXPECT_EQ(governor.notice(), "");
}

class Editing : public testing::Test {
 protected:
  const SnapshotBatch& run(int ticks = 0) {
    simulation.start({.ticks = ticks});
    const SnapshotBatch* batch = nullptr;
    while (!(batch = simulation.collect())) simulation.wait(1);
    editor.follow(batch->scene, ticks > 0);
    editor.end_gesture();
    return *batch;
  }

  Value value(std::string_view key) { return editor.bound().params().at(key).get(); }

  Scene scene = shrunk(preset("silk/classic"), 100);
  Messages messages;
  Simulation simulation{scene};
  Editor editor{simulation, messages, scene};
};

TEST_F(Editing, UndoesAWholeGestureAndKeepsTheRunGoing) {
  const std::uint64_t first_run = run(2).snapshots[0].list.run;
  for (const double octaves : {3.0, 2.0, 1.0}) editor.set("noise.octaves", octaves);
  run();
  editor.undo();
  const SnapshotBatch& batch = run();
  EXPECT_EQ(batch.scene, scene);
  EXPECT_EQ(batch.snapshots[0].list.run, first_run);
  EXPECT_FALSE(editor.can_undo());
}

TEST_F(Editing, KeepsEachModesSettingsWhileAnotherIsShown) {
  editor.set("noise.octaves", 2.0);
  editor.show_mode("swirl");
  EXPECT_EQ(run().scene.mode, "swirl");
  editor.show_mode("silk");
  run();
  EXPECT_EQ(value("noise.octaves"), Value(2.0));
}

TEST_F(Editing, AChangeThatFailsGivesAMessageAndTheSceneRunsOn) {
  editor.set("noise.octaves", "many"s);
  EXPECT_THAT(messages.recent().back().text, testing::HasSubstr("1 to 8"));
  editor.show_mode("smoke");
  editor.set("sprite.file", "gone.png"s);
  const SnapshotBatch& batch = run(1);
  EXPECT_EQ(batch.messages.size(), 1U);
  EXPECT_EQ(batch.ticks, 1);
  EXPECT_EQ(value("sprite.file"), Value(FileRef()));
}

TEST_F(Editing, OneUndoTakesBackAllThatAnActionSet) {
  editor.set("silk.compare", "curl"s);
  const Scene before = run().scene;
  const Action split = editor.bound().mode().actions().back();
  ASSERT_EQ(split.settings.size(), 2U);
  editor.apply(split);
  run();
  EXPECT_EQ(value("silk.split"), Value(true));
  editor.undo();
  EXPECT_EQ(run().scene, before);
}

TEST(LivePlayer, ACancelledRedrawGivesBackTheRunAsItWas) {
  LivePlayer live({.segment = {.scene = shrunk(preset("silk/classic"), 100)}});
  SnapshotBatch batch;
  live.begin(batch);
  drag(live.player(), {100, 100}, {600, 400}, 60);
  const Take before = live.player().take();
  live.redraw();
  live.advance({.ticks = 1});
  ASSERT_TRUE(live.replaying());
  live.cancel_redraw();
  EXPECT_FALSE(live.replaying());
  EXPECT_EQ(live.player().take(), before);
}

// The window exports from such a copy, so that it can play on.
TEST(LongModeCopy, HasTheFlowOfTheOriginalWithoutBeingReset) {
  for (const std::string& mode : mode_names()) {
    Player player(shrunk(preset(mode), 100));
    drag(player, {300, 300}, {800, 400}, 10);
    const BoundMode copy(player.bound().scene());
    copy.mode().restore(player.mode().save());
    const glm::ivec3 grid = fitted_grid(player.mode().bounds(), 8);
    EXPECT_TRUE(sampled_field(copy.mode(), grid, false).vectors == sampled_field(player.mode(), grid, false).vectors)
        << mode;
  }
}

TEST(LongLivePlayer, KeepsTheWholeOfALongRunAndFilmsOnFromIt) {
  constexpr std::int64_t kLong = 11 * 60 * kTicksPerSecond;
  LivePlayer live({.segment = {.scene = scene_with("swirl/classic", {{"particles.count", 1.0}})}});
  SnapshotBatch batch;
  live.begin(batch);
  drag(live.player(), {100, 100}, {700, 400}, 30);
  live.player().run_to(kLong);
  live.start_film(1);
  live.advance({.ticks = 1});
  const Segment filmed = live.end_film().value().last();
  EXPECT_EQ(filmed.film_from, kLong + 1);
  EXPECT_EQ(filmed.pointer.size(), 32);
  Player again(filmed);
  again.run_to(filmed.ticks.value());
  EXPECT_EQ(again.state_hash(), filmed.hash);
}

TEST(LivePlayer, AChangeThatFailsPausesTheRunBeforeItAndKeepsTheRest) {
  Player original(scene_with("swirl", {{"particles.count", 9.0}}));
  drag(original, {100, 100}, {700, 400}, 9);
  Segment segment = original.take().last();
  segment.changes = {{10, {"sprite.file", std::string("/no/such.png")}}, {12, {"swirl.push", 0.5}}};
  segment.ticks = 20;
  Simulation simulation(segment.scene);
  simulation.load(segment, LivePlayer::Events::kReplay);
  std::string said;
  for (bool halted = false; !halted && simulation.run().tick < 20;) {
    simulation.start({});
    const SnapshotBatch* batch = nullptr;
    while (!(batch = simulation.collect())) simulation.wait(1);
    for (const Message& message : batch->messages) said += message.text + "\n";
    halted = batch->halted;
  }
  EXPECT_THAT(said,
              testing::ContainsRegex("paused at 0.1667 s.*no such file\nThe change of sprite.file is taken back"));
  EXPECT_EQ(simulation.run().tick, 10);
  EXPECT_EQ(simulation.run().end, 20);
  EXPECT_EQ(simulation.run().segment.pointer, segment.pointer);
  EXPECT_EQ(simulation.run().segment.changes, std::vector{segment.changes[1]});
}

TEST(LivePlayer, ReplaysWithProgressAndSaysWhenTheStateDiffers) {
  Player original(shrunk(preset("silk/classic"), 100));
  original.run_to(60);
  for (const bool edited : {false, true}) {
    Segment segment = original.take().last();
    segment.scene.seed += edited ? 1 : 0;
    LivePlayer live({.segment = {.scene = segment.scene}});
    SnapshotBatch batch;
    live.begin(batch);
    live.load(segment, LivePlayer::Events::kReplay);
    live.advance({.ticks = 1});
    EXPECT_LT(batch.replay_progress.value(), 1);
    while (live.replaying()) {
      live.begin(batch);
      live.advance({.ticks = 1});
    }
    EXPECT_EQ(live.player().tick(), 60);
    EXPECT_EQ(batch.messages.size(), edited ? 1U : 0U);
  }
}

}  // namespace
}  // namespace whorl
