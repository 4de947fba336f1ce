// Edits, their outcomes and their undoing.
#include "formats/png.h"
#include "live/driven_run.h"
#include "scene/field_export.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

using namespace std::string_literals;

class Editing : public testing::Test {
 protected:
  Scene scene = shrunk(preset("silk/classic"), 100);
  DrivenRun run{scene};
};

TEST_F(Editing, UndoesAWholeGestureOfALookAndKeepsTheRunGoing) {
  run.step_once();
  const std::uint64_t first_run = run.frame()->ticks[0].list.run;
  for (const double exposure : {3.0, 2.0, 0.5}) run.set("render.exposure", exposure);
  run.settle();
  run.undo();
  EXPECT_EQ(run.frame()->ticks[0].list.run, first_run);
  EXPECT_EQ(run.report.scene, scene);
  EXPECT_FALSE(run.can_undo());
}

TEST_F(Editing, KeepsEachModesSettingsWhileAnotherIsShown) {
  run.set("noise.octaves", 2.0);
  run.show_mode("swirl");
  run.settle();
  EXPECT_EQ(run.report.scene.mode, "swirl");
  run.show_mode("silk");
  EXPECT_EQ(run.value("noise.octaves"), Value(2.0));
}

TEST_F(Editing, AChangeThatFailsGivesAMessageAndTheSceneRunsOn) {
  EXPECT_FALSE(run.set("noise.octaves", "many"s));
  EXPECT_THAT(run.said(), testing::HasSubstr("1 to 8"));
  run.transport.paused = false;
  run.show_mode("smoke");
  EXPECT_TRUE(run.set("sprite.file", "gone.png"s));
  run.step();
  EXPECT_THAT(run.report.outcomes, testing::ElementsAre(CommandOutcome::kDone, CommandOutcome::kFailed));
  EXPECT_EQ(run.report.messages.size(), 1U);
  EXPECT_EQ(run.report.ticks, 1);
  EXPECT_EQ(run.bound().params().at("sprite.file").get(), Value(FileRef()));
  EXPECT_THAT(run.settings_by_mode().at("smoke").provenance.edited, testing::IsEmpty());
}

TEST_F(Editing, AGoodValueThatFollowsABadOneCountsAsAnEdit) {
  const TempFolder folder;
  run.show_mode("swirl");
  run.settle();
  run.set("sprite.file", "gone.png"s);
  run.set("sprite.file", folder.write("leaf.png", encode_png(Image({4, 4}), "")).string());
  run.settle();
  EXPECT_THAT(run.settings_by_mode().at("swirl").provenance.edited, testing::ElementsAre("sprite.file"));
}

TEST_F(Editing, AfterLoadsThatAllFailItShowsTheRunThatGoesOn) {
  run.set("noise.octaves", 2.0);
  run.play_to(5);
  const ModeSettings before = run.settings_by_mode().at("silk");
  for (const char* mode : {"swirl", "smoke"})
    run.show_segment({{.scene = scene_with(mode, {{"sprite.file", "gone.png"s}})}});
  EXPECT_EQ(run.take().last().ticks, 5);
  EXPECT_EQ(run.bound().scene(), before.scene);
  EXPECT_EQ(run.settings_by_mode().at("silk").provenance.edited, before.provenance.edited);
  EXPECT_FALSE(run.settings_by_mode().contains("swirl"));
}

TEST_F(Editing, OneUndoTakesBackAllThatAnActionSet) {
  run.set("silk.compare", "curl"s);
  run.settle();
  const Scene before = run.report.scene;
  const Action split = run.bound().mode().guide().actions.back();
  ASSERT_EQ(split.settings.size(), 2U);
  run.set(split.settings);
  EXPECT_EQ(run.value("silk.split"), Value(true));
  run.undo();
  run.settle();
  EXPECT_EQ(run.report.scene, before);
}

TEST(Pinching, IsAnEditThatOneUndoTakesBack) {
  DrivenRun run(shrunk(preset("silk/3d"), 20));
  const double before = std::get<double>(run.value("camera.distance"));
  for (const float half_span : {100.0f, 105.0f, 110.0f}) {
    run.point({.position = {640 - half_span, 360}, .down = true});
    run.point({.position = {640 + half_span, 360}, .down = true, .pointer = 1});
    run.step();
  }
  EXPECT_NEAR(std::get<double>(run.value("camera.distance")), before * 100 / 110, 1e-4 * before);
  EXPECT_THAT(run.settings_by_mode().at("silk").provenance.edited, testing::ElementsAre("camera.distance"));
  run.undo();
  EXPECT_EQ(run.value("camera.distance"), Value(before));
  EXPECT_FALSE(run.can_undo());
}

// A live run exports from such a copy, so that it can play on.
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

}  // namespace
}  // namespace whorl
