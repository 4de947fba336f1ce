// Saving a run whole, and the run that is kept for the next launch.
#include "formats/files.h"
#include "live/driven_run.h"
#include "scene/overrides.h"
#include "scene/scene_file.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::EndsWith;
using testing::HasSubstr;

class Documents : public testing::Test {
 protected:
  [[nodiscard]] std::unique_ptr<DrivenRun> launch() const {
    return std::make_unique<DrivenRun>(scene_, LiveOptions{.captures = folder.path(), .state = state});
  }
  static void finish_jobs(DrivenRun& run) {
    do run.frame();
    while (!run.jobs.empty());
    run.settle();
  }
  static void work_on(DrivenRun& run) {
    run.drag_for(20, 300);
    run.perform("silk.speed", 33.0);
    run.play_to(40);
    run.set_keyframes({"render.exposure", {{0, 1.0}, {2, 3.0}}});
    run.transport.in = 5;
    run.transport.out = 35;
    run.capture_settings = {
        .size = Size{1080, 1920}, .transparent = true, .film_format = ".webm", .fps = {30000, 1001}};
    run.capture_settings.shutter = 0.35;
    run.capture_settings.reverse = true;
    run.settle();
  }
  static void expect_same_work(DrivenRun& opened, DrivenRun& made) {
    EXPECT_TRUE(opened.transport.paused);
    EXPECT_EQ(opened.workspace(), made.workspace());
    EXPECT_EQ(opened.clip().end, made.clip().end);
    EXPECT_EQ(opened.take_at(40), made.take_at(40));
  }

  TempFolder folder;
  fs::path state = folder / "state", file = folder / "my intro.toml";

 private:
  Scene scene_ = shrunk(scene_with("silk/classic", {{"render.trail", 0.1}}), 30);
};

TEST_F(Documents, OneFileHasItAllWhereverThePlayheadStands) {
  for (const std::int64_t playhead : {40, 12}) {
    const auto made = launch(), opened = launch();
    work_on(*made);
    made->take_at(playhead);
    made->save_as(file);
    finish_jobs(*made);
    EXPECT_EQ(open_source(file.string()).take.last().hash.has_value(), playhead == 40);
    opened->open(file.string());
    finish_jobs(*opened);
    EXPECT_EQ(opened->title(), "Whorl: silk — my intro");
    expect_same_work(*opened, *made);
    EXPECT_THAT(opened->kept_runs.recent_files(), testing::ElementsAre(file));
  }
}

TEST_F(Documents, TheTitleHasADotWhileThereAreUnsavedChanges) {
  const auto run = launch();
  EXPECT_EQ(run->title(), "Whorl: silk");
  run->save_as(file);
  finish_jobs(*run);
  run->play_to(5);
  EXPECT_THAT(run->title(), EndsWith("intro"));
  run->drag_for(3, 200);
  EXPECT_THAT(run->title(), EndsWith("intro •"));
  run->undo();
  EXPECT_THAT(run->title(), EndsWith("intro"));
  run->transport.mark(false, 4);
  EXPECT_THAT(run->title(), EndsWith("intro •"));
}

TEST_F(Documents, SaveNeverWritesOverAFileThatItDidNotMakeForThisRun) {
  const auto run = launch();
  run->save_as(file);
  finish_jobs(*run);
  run->restart_as(run->bound().scene());
  EXPECT_TRUE(run->document()->owns_file());
  run->show_segment({{.scene = run->bound().scene()}});
  EXPECT_FALSE(run->document()->owns_file());
  run->settle();
  run->undo();
  EXPECT_EQ(run->document()->file, file);

  run->open(folder.write("by hand.toml", "mode = 'swirl'  # mine\nparticles.count = 9\n").string());
  finish_jobs(*run);
  EXPECT_THAT(run->title(), EndsWith("by hand"));
  EXPECT_FALSE(run->document()->owns_file());
  const std::string sent = "mode = 'silk'\n[timeline]\nfile = '/home/you/thesis.toml'\n";
  EXPECT_EQ(parse_take(sent, "sent").workspace.value().file, "");
}

TEST_F(Documents, SaveAsksAgainOnceTheFileHasMoreThanTheClip) {
  const auto run = launch();
  run->save_as(file);
  finish_jobs(*run);
  Source overridden = open_source(file.string());
  apply_overrides({.seed = 9}, overridden);
  const auto other = launch();
  other->show_source(overridden, true);
  EXPECT_FALSE(other->document()->owns_file());
  EXPECT_TRUE(other->has_unsaved_changes());

  // Another window has saved it.
  fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(5));
  EXPECT_FALSE(run->document()->owns_file());
}

TEST_F(Documents, UndoBringsBackAFilesClipAndWorkspaceHoweverSoonItIsLeftAgain) {
  const auto run = launch();
  work_on(*run);
  run->save_as(file);
  finish_jobs(*run);
  const Take saved = run->unhashed_take();
  for (int twice = 0; twice < 2; ++twice) {
    run->show_segment({{.scene = shrunk(preset("swirl/classic"), 9)}});
    run->capture_settings = {};
    run->undo();
  }
  run->settle();
  EXPECT_EQ(run->unhashed_take(), saved);
  EXPECT_FALSE(run->has_unsaved_changes());

  run->show_segment({{.scene = shrunk(preset("swirl/classic"), 9)}});
  run->settle();
  run->simulation().start_film();
  run->undo();
  EXPECT_THAT(run->said(), HasSubstr("Stop recording first"));
  EXPECT_TRUE(run->document()->file.empty());
}

TEST_F(Documents, AnEraseThatWaitsForASeekNeverReachesTheNextClip) {
  const auto run = launch();
  run->drag_for(200, 300);
  run->seek(150);
  run->frame();
  ASSERT_NE(run->phase(), Phase::kPlaying);
  run->erase_future();
  run->undo();
  run->settle();
  EXPECT_EQ(run->clip().end, 200);
}

TEST_F(Documents, ASaveThatFailsSaysSoAndLeavesTheRunUnnamed) {
  const auto run = launch();
  run->save_as(folder / "gone" / "run.toml");
  finish_jobs(*run);
  EXPECT_THAT(run->said(), HasSubstr("there is no folder"));
  EXPECT_EQ(run->title(), "Whorl: silk");
}

TEST_F(Documents, AWrongWorkspaceIsRefusedWithItsLine) {
  for (const auto& [lines, cause] :
       {std::pair("[timeline]\nin = 9\nout = 9", "line 2: timeline.in must come before"),
        std::pair("[timeline]\nplayhed = 1", "line 3: unknown key"), std::pair("[capture]\nfps = 0", "capture.fps"),
        std::pair("[capture]\nwidth = 99", "go together"), std::pair("capture = 1", "must be a table")}) {
    EXPECT_THAT([text = "mode = 'silk'\n"s + lines] { parse_take(text, "run.toml"); },
                testing::ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

TEST_F(Documents, TheNextLaunchResumesTheRunThatWasQuitUnderItsName) {
  auto made = launch();
  const auto twin = std::make_unique<DrivenRun>(made->bound().scene());
  for (DrivenRun* run : {made.get(), twin.get()}) {
    work_on(*run);
    run->take_at(12);
  }
  for (const fs::path& name : {folder / "first name.toml", file}) {
    made->save_as(name);
    finish_jobs(*made);
    EXPECT_TRUE(made->kept_runs.finish(*made));
  }
  made.reset();

  // A launch that is left alone keeps the offer standing.
  for (const bool resumes : {false, true}) {
    const auto next = launch();
    next->transport.paused = false;
    next->kept_runs.offer_last(*next, false);
    ASSERT_EQ(next->kept_runs.offer.value().name, "my intro");
    if (resumes) {
      next->kept_runs.resume(*next, KeptRun(*next->kept_runs.offer));
      finish_jobs(*next);
      EXPECT_EQ(next->document()->file, file);
      EXPECT_TRUE(next->document()->owns_file());
      expect_same_work(*next, *twin);
    }
    EXPECT_EQ(next->kept_runs.finish(*next), resumes);
  }
  EXPECT_EQ(KeptRuns(state).earlier().size(), 1U);
}

TEST_F(Documents, AKillLosesUnderFiveSecondsAndTwoWindowsKeepTheirOwn) {
  auto first = launch(), second = launch();
  for (DrivenRun* run : {first.get(), second.get()}) {
    run->transport.paused = false;
    for (int frame = 0; frame < (run == first.get() ? 440 : 740); ++frame) run->frame();
  }
  EXPECT_THAT(KeptRuns(state).earlier(), testing::IsEmpty());
  const std::vector played{second->clip().tick, first->clip().tick};
  first.reset();
  second.reset();
  std::vector<std::int64_t> kept;
  for (const KeptRun& run : KeptRuns(state).earlier()) {
    kept.push_back(open_source((run.folder / "run.toml").string()).take.last().ticks.value());
  }
  std::ranges::sort(kept, std::greater());
  ASSERT_EQ(kept.size(), 2U);
  for (const std::size_t run : {0, 1}) {
    EXPECT_LE(kept[run], played[run]);
    EXPECT_GT(kept[run], played[run] - 3 * kTicksPerSecond);
  }
}

TEST_F(Documents, WhatIsKeptIsTheUsersAloneToRead) {
  auto run = launch();
  run->save_as(file);
  finish_jobs(*run);
  run->kept_runs.finish(*run);
  run.reset();
  const fs::path kept = KeptRuns(state).earlier().at(0).folder;
  for (const fs::path& path : {state, state / "recent.toml", kept, kept / "run.toml", kept / "name.txt"})
    EXPECT_EQ(fs::status(path).permissions() & (fs::perms::group_all | fs::perms::others_all), fs::perms::none) << path;
}

TEST_F(Documents, WorkThatAPresetReplacesStaysAndOnlyTheOldestRunsGo) {
  auto run = launch();
  for (std::size_t i = 0; i < KeptRuns::kMostRuns + 3; ++i) {
    run->set("silk.speed", 10.0 + static_cast<double>(i));
    run->settle();
    run->show_segment(Load::resuming({{.scene = run->bound().scene()}}));
    run->settle();
  }
  run.reset();
  EXPECT_EQ(KeptRuns(state).earlier().size(), KeptRuns::kMostRuns);
}

TEST_F(Documents, AStateFolderThatCannotBeMadeIsToldOnceAndTheRunGoesOn) {
  folder.write("state", "a file");
  const auto run = launch();
  EXPECT_FALSE(run->kept_runs.finish(*run));
  EXPECT_THAT(run->said(), HasSubstr("cannot keep this run"));
  run->play_to(3);
  EXPECT_EQ(run->clip().tick, 3);
}

}  // namespace
}  // namespace whorl
